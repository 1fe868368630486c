/** The part that we use of a package that has no types. */
declare module "saxen" {
  export function decode(text: string): string;
  export class Parser {
    on(
      event: "openTag",
      handler: (tag: string, attributes: () => Record<string, string>) => void,
    ): void;
    on(event: "closeTag" | "text" | "cdata", handler: (text: string) => void): void;
    on(
      event: "error" | "warn",
      handler: (error: Error, place: () => { line: number }) => void,
    ): void;
    parse(text: string): void;
  }
}

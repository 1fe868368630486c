import { posix } from "node:path";
import { CodeBlockWriter } from "ts-morph";
import { Call, Declaration, Imported, Lazy, type Expression } from "../lower/code/expression.ts";
import { asWritten } from "../lower/code/values.ts";

export const KERNEL = "bankroll/v2";

/** Where a declaration lives, and the name that it has there. */
export type Homes = ReadonlyMap<Declaration, { path: string; name: string }>;

export type ImportExtension = "js" | "none";

/** How generated modules reach one another. */
export interface Linking {
  homes: Homes;
  importExtension?: ImportExtension;
}

function numberText(value: number): string {
  if (!Number.isFinite(value)) throw new Error(`${value} cannot be written into a record.`);
  return `${asWritten(value)}`;
}

/** Users' text, made unable to end a comment or to act as a tag that a bundler would keep. */
function commentText(text: string): string {
  return text
    .replaceAll("*/", "*\\/")
    .replaceAll("@", "&#64;")
    .replace(/#(?=__| *source)/g, "&#35;")
    .replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, " ");
}

/** One generated module. Templates mention symbols, and it works out the imports and aliases. */
export class ModuleFile {
  readonly path: string;
  readonly writer = new CodeBlockWriter({ indentNumberOfSpaces: 2 });
  readonly #homes: Homes;
  readonly #extension: string;
  readonly #taken: Set<string>;
  /** By specifier, then by imported name: the local name. */
  readonly #imports = new Map<string, Map<string, string>>();

  /** `ownNames` are all that the module will declare. */
  constructor(path: string, { homes, importExtension }: Linking, ownNames: Iterable<string> = []) {
    this.path = path;
    this.#homes = homes;
    this.#extension = importExtension === "none" ? "" : ".js";
    this.#taken = new Set(ownNames);
  }

  /** How this module names another generated one. */
  specifier(path: string): string {
    const relative = posix
      .relative(posix.dirname(this.path), path)
      .replace(/\.ts$/, this.#extension);
    return relative.startsWith("../") ? relative : `./${relative}`;
  }

  /** The local name of an import. Write `type Name` for a type. */
  imported(name: string, from = KERNEL): string {
    const names = this.#imports.get(from) ?? new Map<string, string>();
    this.#imports.set(from, names);
    if (!names.has(name)) {
      let local = name.replace(/^type /, "");
      while (this.#taken.has(local)) local += "$";
      this.#taken.add(local);
      names.set(name, local);
    }
    return names.get(name)!;
  }

  nameOf(declaration: Declaration): string {
    const { path, name } = this.#homes.get(declaration)!;
    return path === this.path ? name : this.imported(name, this.specifier(path));
  }

  expression(code: Expression): string {
    if (typeof code === "number") return numberText(code);
    if (typeof code !== "object" || code === null) return `${JSON.stringify(code)}`;
    if (code instanceof Declaration) return this.nameOf(code);
    if (code instanceof Imported) return this.imported(code.constant);
    if (code instanceof Lazy) return `() => ${this.nameOf(code.target)}`;
    if (code instanceof Call) {
      const parameters = code.parameters.map((parameter) => this.expression(parameter));
      return `/* @__PURE__ */ ${this.imported(code.name, code.from)}(${parameters.join(", ")})`;
    }
    if (Array.isArray(code)) return `[${code.map((item) => this.expression(item)).join(", ")}]`;
    const fields = Object.entries(code)
      .filter(([, value]) => value !== undefined)
      .map(
        ([key, value]) =>
          `${/^(\d+|[A-Za-z]\w*)$/.test(key) ? key : JSON.stringify(key)}: ${this.expression(value)}`,
      );
    return `{ ${fields.join(", ")} }`;
  }

  doc(paragraphs: readonly (string | undefined)[] = []): void {
    const lines = paragraphs
      .flatMap((text) => text?.trim().split(/\r?\n/) ?? [])
      .filter(Boolean)
      .map(commentText);
    if (lines.length === 1) this.writer.writeLine(`/** ${lines[0]} */`);
    else if (lines.length)
      this.writer.writeLine(["/**", ...lines.map((line) => ` * ${line}`), " */"].join("\n"));
  }

  /** Exports a declaration of another module under a public name. */
  reexport(name: string, declaration: Declaration): void {
    this.reexportFrom(name, this.#homes.get(declaration)!);
  }

  reexportFrom(name: string, home: { path: string; name: string }): void {
    const binding = home.name === name ? name : `${home.name} as ${name}`;
    this.writer.writeLine(
      `export { ${binding} } from ${JSON.stringify(this.specifier(home.path))};`,
    );
  }

  text(): string {
    const isRelative = (specifier: string): number => +specifier.startsWith(".");
    const imports = [...this.#imports]
      .sort(([a], [b]) => isRelative(a) - isRelative(b) || (a < b ? -1 : 1))
      .map(([specifier, names]) => {
        const bindings = [...names].map(([name, local]) =>
          name.replace(/^type /, "") === local ? name : `${name} as ${local}`,
        );
        return `import { ${bindings.sort().join(", ")} } from ${JSON.stringify(specifier)};\n`;
      });
    const body = this.writer.toString() || "export {};\n";
    return `// Generated by Bankroll for ${KERNEL}. Do not edit.\n\n${imports.join("")}\n${body}`;
  }
}

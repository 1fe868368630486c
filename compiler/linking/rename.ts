import { parseAst } from "rollup/parseAst";
import { childrenOf, propertyOf, spanOf, type Node } from "./syntax.ts";

/** One place where a script spells the name of a property. */
export interface Spelling {
  readonly name: string;
  readonly key: Node;
  /** It also names a variable, as in `{ name }`. */
  readonly isShorthand: boolean;
  /** The innermost class around it. */
  readonly within?: Node;
}

/** In the order of the text. Names in quotes are not among them. */
export function spellingsIn(code: string): Spelling[] {
  const spellings: Spelling[] = [];
  function visit(node: Node, within?: Node): void {
    const name = propertyOf(node);
    const { key = Object(node).property, shorthand = false } = Object(node);
    if (name && key.type !== "Literal")
      spellings.push({ name, key, isShorthand: shorthand, within });
    const isClass = node.type === "ClassExpression" || node.type === "ClassDeclaration";
    for (const child of childrenOf(node)) visit(child, isClass ? node : within);
  }
  visit(parseAst(code) as Node);
  return spellings.sort((a, b) => spanOf(a.key).start - spanOf(b.key).start);
}

export function renamed(
  code: string,
  spellings: Spelling[],
  nameFor: (spelling: Spelling) => string | undefined,
): string {
  let text = "";
  let done = 0;
  for (const spelling of spellings) {
    const name = nameFor(spelling);
    if (!name) continue;
    const { start, end } = spanOf(spelling.key);
    text += code.slice(done, start) + (spelling.isShorthand ? `${name}:${spelling.name}` : name);
    done = end;
  }
  return text + code.slice(done);
}

/** Commonest first, as in minified code. */
const LETTERS = [..."etsinroahcldufpmgvbywkxqjzETSINROAHCLDUFPMGVBYWKXQJZ_$"];

/** Ever longer names, but for those that are taken. */
export function* shortNames(taken: ReadonlySet<string>): Generator<string, never> {
  for (let names = LETTERS; ; names = names.flatMap((name) => LETTERS.map((end) => name + end))) {
    yield* names.filter((name) => !taken.has(name));
  }
}

// Each piece of code goes in the latest file that can hold it. So do the methods of the first file's
// classes, since one that only later code names cannot be called before that has come.
import type { Part } from "./parts.ts";
import { Printed } from "./print.ts";
import type { Piece, Program } from "./program.ts";
import type { Facts } from "./simplify.ts";
import { childrenOf, propertyOf, type Node } from "./syntax.ts";

/** What a file holds of the program. */
export interface Contents {
  /** In the order in which they must be evaluated. */
  statements: string[];
  /** The pieces that it declares, and all that it names. */
  own: Set<Piece>;
  used: Set<Piece>;
}

/** A method, or what a `fromRest` object holds. */
interface Movable {
  readonly owner: Piece;
  readonly node: Node;
  /** A method's. */
  readonly name?: string;
}

type Item = Piece | Movable;

/** The function of `engine/linking.ts` whose argument the rest fills in. */
const FROM_REST = "fromRest";

const usesSuper = (node: Node): boolean =>
  node.type === "Super" || childrenOf(node).some(usesSuper);

class Layout {
  readonly #program: Program;
  readonly #facts: Facts;
  readonly #printed = new Map<Item, Printed>();
  readonly #movables = new Map<Piece, Movable[]>();
  /** The first file's. Only their methods move. */
  readonly first: Set<Item>;

  constructor(program: Program, facts: Facts, roots: Piece[]) {
    this.#program = program;
    this.#facts = facts;
    this.first = new Set(roots);
    this.#close(this.first, true);
  }

  /** All that a later file needs, but for what the first holds. */
  neededBy(roots: Item[]): Item[] {
    const items = new Set([...this.first, ...roots]);
    this.#close(items, false);
    return [...items].filter((item) => !this.first.has(item));
  }

  get fillings(): Movable[] {
    return [...this.#movables.values()].flat().filter(({ name }) => !name);
  }

  contentsOf(items: Set<Item>): Contents {
    const { pieces } = this.#program;
    const own = new Set(pieces.filter((piece) => items.has(piece)));
    const used = new Set([...items].flatMap((item) => [...this.#print(item).pieces]));
    const statements = [...own].map((piece) => this.#textOf(piece));
    for (const [owner, movables] of this.#movables) {
      const moved = movables.filter((movable) => items.has(movable) && !own.has(owner));
      if (!moved.length) continue;
      const texts = moved.map((movable) => this.#print(movable).text);
      const [name] = owner.names;
      const methods = `Object.getOwnPropertyDescriptors({${texts}})`;
      used.add(owner);
      // Methods go first, as a constant may be made with one.
      if (moved[0].name)
        statements.unshift(`Object.defineProperties(${name}.prototype,${methods});`);
      else statements.push(`Object.assign(${name},${texts});`);
    }
    return { statements, own, used };
  }

  #close(items: Set<Item>, isFirst: boolean): void {
    const reads = new Set(this.#program.openNames);
    for (let before = -1; before < items.size;) {
      before = items.size;
      for (const item of items) {
        if (isFirst && !("owner" in item)) this.#divide(item);
        const printed = this.#print(item);
        for (const piece of printed.pieces) items.add(piece);
        for (const name of printed.reads) reads.add(name);
      }
      for (const movable of [...this.#movables.values()].flat()) {
        if (movable.name && reads.has(movable.name)) items.add(movable);
      }
    }
  }

  #divide(owner: Piece): void {
    if (this.#movables.has(owner)) return;
    const value = this.#program.valueOf(owner.names[0]);
    const movables: Movable[] = [];
    if (value?.type === "ClassExpression" && !value.id) {
      for (const node of value.body.body) {
        const isPlain = node.type === "MethodDefinition" && node.kind !== "constructor";
        const name = isPlain && !node.static && !usesSuper(node) && propertyOf(node);
        if (name) movables.push({ owner, node, name });
      }
    } else if (value?.type === "CallExpression" && Object(value.callee).name === FROM_REST) {
      movables.push({ owner, node: value.arguments[0] });
    }
    this.#movables.set(owner, movables);
  }

  #print(item: Item, kept?: Set<Item>): Printed {
    if (!kept && this.#printed.has(item)) return this.#printed.get(item)!;
    const movables = this.#movables.get(item as Piece) ?? [];
    const omitted = new Set(movables.filter((each) => !kept?.has(each)).map(({ node }) => node));
    const printed = new Printed(this.#program, this.#facts, omitted);
    const isFilled = movables.some(({ name }) => !name);
    printed.add(isFilled ? `const ${(item as Piece).names}={};` : item.node);
    if (!kept) this.#printed.set(item, printed);
    return printed;
  }

  #textOf(piece: Piece): string {
    return this.#print(piece, this.first).text;
  }
}

/** `roots` has the pieces that each file's units export. What two late files need goes in the rest. */
export function layOut(
  program: Program,
  facts: Facts,
  roots: Map<Part, Piece[]>,
): Map<Part, Contents> {
  const effects = program.pieces.filter(({ names }) => !names.length);
  const layout = new Layout(program, facts, [...effects, ...roots.get("engine")!]);
  const heavy = [...roots].filter(([part]) => part !== "engine" && part !== "rest");
  const rest = new Set(layout.neededBy([...layout.fillings, ...(roots.get("rest") ?? [])]));
  const needs = heavy.map(([, pieces]) => layout.neededBy(pieces));
  const seen = new Set<Item>();
  for (const item of needs.flat()) (seen.has(item) ? rest : seen).add(item);

  const items = new Map<Part, Set<Item>>().set("engine", layout.first).set("rest", rest);
  for (const [index, [part]] of heavy.entries()) {
    items.set(part, new Set(needs[index].filter((item) => !rest.has(item))));
  }
  return new Map([...items].map(([part, held]) => [part, layout.contentsOf(held)]));
}

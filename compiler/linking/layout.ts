// Each piece of code goes in the latest file that can hold it. So do the methods of the first file's
// classes, since one that only later code names cannot be called before that has come. And a method
// that has less to do until then goes in twice: the rest replaces its short form with the whole.
import type { MethodDefinition } from "estree";
import type { Part } from "./parts.ts";
import { Printed } from "./print.ts";
import type { Piece, Program } from "./program.ts";
import type { Facts } from "./simplify.ts";
import { propertyOf, type Node } from "./syntax.ts";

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
  /** The whole method, if this is its short form. */
  readonly whole?: Movable;
}

/** What holds for a whole build, and what holds until its rest has come. */
export interface StagedFacts {
  readonly whole: Facts;
  readonly early: Facts;
}

type Item = Piece | Movable;

class Layout {
  readonly #program: Program;
  readonly #facts: StagedFacts;
  readonly #printed = new Map<Item, Printed>();
  readonly #movables = new Map<Piece, Movable[]>();
  /** The first file's. Only their methods move. */
  readonly first: Set<Item>;

  constructor(program: Program, facts: StagedFacts, roots: Piece[]) {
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

  /** What the rest adds to the first file's objects, or puts in the place of their parts. */
  get completions(): Movable[] {
    return [...this.#movables.values()].flat().flatMap((movable) => {
      if (!movable.name) return movable;
      return (this.first.has(movable) && movable.whole) || [];
    });
  }

  contentsOf(items: Set<Item>): Contents {
    const { pieces } = this.#program;
    const own = new Set(pieces.filter((piece) => items.has(piece)));
    const used = new Set([...items].flatMap((item) => [...this.#print(item).pieces]));
    const statements = [...own].map((piece) => this.#textOf(piece));
    for (const [owner, movables] of this.#movables) {
      const moved = movables
        .map((movable) => movable.whole ?? movable)
        .filter((movable) => items.has(movable) && !own.has(owner));
      if (!moved.length) continue;
      const texts = moved.map((movable) => this.#print(movable).text);
      const [name] = owner.names;
      // `super` looks past the object that a method is written in.
      const base = `__proto__:Object.getPrototypeOf(${name}.prototype)`;
      const methods = `Object.getOwnPropertyDescriptors({${base},${texts}})`;
      used.add(owner);
      // Methods go first, as a constant may be made with one.
      if (moved[0].name)
        statements.unshift(`Object.defineProperties(${name}.prototype,${methods});`);
      else statements.push(`Object.assign(${name},${texts});`);
    }
    return { statements, own, used };
  }

  #close(items: Set<Item>, isFirst: boolean): void {
    const reads = new Set<string>();
    for (let before = -1; before < items.size;) {
      before = items.size;
      for (const item of items) {
        if (isFirst && !("owner" in item)) this.#divide(item);
        const printed = this.#print(item);
        for (const piece of printed.pieces) items.add(piece);
        for (const name of printed.reads) reads.add(name);
      }
      for (const movable of [...this.#movables.values()].flat()) {
        const { name, whole } = movable;
        if (!name || !(reads.has(name) || this.#facts.whole.isCalledFromOutside(name))) continue;
        items.add(isFirst ? movable : (whole ?? movable));
      }
    }
  }

  #divide(owner: Piece): void {
    if (this.#movables.has(owner)) return;
    const value = this.#program.valueOf(owner.names[0]);
    const movables: Movable[] = [];
    const filling = this.#program.fillingOf(owner, this.#facts.whole);
    if (filling) movables.push({ owner, node: filling });
    else if (value?.type === "ClassExpression" && !value.id) {
      for (const node of value.body.body) {
        const isPlain = node.type === "MethodDefinition" && node.kind !== "constructor";
        const name = isPlain && !node.static && propertyOf(node);
        if (name) movables.push(this.#staged({ owner, node, name }));
      }
    }
    this.#movables.set(owner, movables);
  }

  /** Replacing a getter would take its setter away, and a generator may be under way. */
  #staged(whole: Movable): Movable {
    const short = { ...whole, whole };
    const { kind, value } = whole.node as MethodDefinition;
    const canBeReplaced = kind === "method" && !value.generator && !value.async;
    return canBeReplaced && this.#print(short).text !== this.#print(whole).text ? short : whole;
  }

  /** A class is printed with none of the methods that can move. */
  #print(item: Item): Printed {
    if (!this.#printed.has(item)) this.#printed.set(item, this.#printWith(item, []));
    return this.#printed.get(item)!;
  }

  #printWith(item: Item, kept: Movable[]): Printed {
    const movables = this.#movables.get(item as Piece) ?? [];
    const texts = new Map(movables.map(({ node }) => [node, ""]));
    for (const method of kept) texts.set(method.node, this.#print(method).text);
    const { whole, early } = this.#facts;
    const isFilled = movables.some(({ name }) => !name);
    // A closure that the short form makes may be called after the rest has come.
    return new Printed(this.#program, "whole" in item ? early : whole, texts, whole).add(
      isFilled ? `const ${(item as Piece).names}={};` : item.node,
    );
  }

  #textOf(piece: Piece): string {
    const kept = this.#movables.get(piece)?.filter((movable) => this.first.has(movable));
    return this.#printWith(piece, kept ?? []).text;
  }
}

/** `roots` has the pieces that each file's units export. What two late files need goes in the rest. */
export function layOut(
  program: Program,
  facts: StagedFacts,
  roots: Map<Part, Piece[]>,
): Map<Part, Contents> {
  const effects = program.pieces.filter(({ names }) => !names.length);
  const layout = new Layout(program, facts, [...effects, ...roots.get("engine")!]);
  const heavy = [...roots].filter(([part]) => part !== "engine" && part !== "rest");
  const rest = new Set(layout.neededBy([...layout.completions, ...(roots.get("rest") ?? [])]));
  const needs = heavy.map(([, pieces]) => layout.neededBy(pieces));
  const seen = new Set<Item>();
  for (const item of needs.flat()) (seen.has(item) ? rest : seen).add(item);

  const items = new Map<Part, Set<Item>>().set("engine", layout.first).set("rest", rest);
  for (const [index, [part]] of heavy.entries()) {
    items.set(part, new Set(needs[index].filter((item) => !rest.has(item))));
  }
  return new Map([...items].map(([part, held]) => [part, layout.contentsOf(held)]));
}

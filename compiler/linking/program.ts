import { readFileSync } from "node:fs";
import { parseAst } from "rollup/parseAst";
import { packagePath } from "../bundlers/package-files.ts";
import { oneLiners, type OneLiner } from "./one-liners.ts";
import type { Facts } from "./simplify.ts";
import { childrenOf, spanOf, type Node } from "./syntax.ts";

/** What the package's build knows of the names of properties. */
export interface Vocabulary {
  /** Only the audio thread's own code uses these, so they can be shortened. */
  privateNames: string[];
  /** Fields of records, and the words that they can hold. Only code that spells one can give it. */
  recordNames: string[];
  /** The language or the browser may use these on any object. */
  calledNames: string[];
  /** So may a game's own effect or source. */
  pluginNames: string[];
}

/** The package's `dist/audio-program.json`. */
export interface StoredProgram extends Vocabulary {
  /** One module, which exports `<a unit's ID>.<name>`. A comment starts each source file. */
  code: string;
}

/** A statement of the top level. */
export interface Piece {
  /** What it declares: nothing, if it is there for its effect. */
  readonly names: string[];
  readonly node: Node;
  /** It is from `engine/`, and not from a unit. */
  readonly isCore: boolean;
}

/** The function of `engine/linking.ts` whose argument the rest fills in. */
const FROM_REST = "fromRest";
const SOURCE_FILE = /^\/\/ runtime-kernel\/(\w+)/gm;

function namesDeclaredBy(node: Node): string[] {
  if (node.type === "Identifier") return [node.name];
  if ("id" in node) return namesDeclaredBy(node.id!);
  return node.type.endsWith("Statement") ? [] : childrenOf(node).flatMap(namesDeclaredBy);
}

/** All of the audio thread's code, in one scope. */
export class Program {
  readonly code: string;
  /** In the order in which they must be evaluated. */
  readonly pieces: Piece[] = [];
  readonly named = new Map<string, Piece>();
  /** By a unit's ID and then by the name of an export, that of its piece. */
  readonly units = new Map<string, Map<string, string>>();
  readonly privateNames: Set<string>;
  readonly recordNames: Set<string>;
  readonly calledNames: Set<string>;
  readonly pluginNames: Set<string>;
  /** Those whose names are private. */
  readonly oneLiners: Map<string, OneLiner>;

  constructor({ code, privateNames, recordNames, calledNames, pluginNames }: StoredProgram) {
    this.code = code;
    this.privateNames = new Set(privateNames);
    this.recordNames = new Set(recordNames);
    this.calledNames = new Set(calledNames);
    this.pluginNames = new Set(pluginNames);
    const files = [...code.matchAll(SOURCE_FILE)];
    for (const statement of parseAst(code).body as Node[]) {
      const file = files.findLast(({ index }) => index < spanOf(statement).start);
      this.#add(statement, file?.[1] === "engine");
    }
    for (const piece of this.pieces) for (const name of piece.names) this.named.set(name, piece);
    const short = oneLiners(this.pieces.map(({ node }) => node));
    this.oneLiners = new Map([...short].filter(([name]) => this.privateNames.has(name)));
  }

  #add(node: Node, isCore: boolean): void {
    if (node.type === "ExportNamedDeclaration") {
      for (const { local, exported } of node.specifiers) {
        const [id, name] = Object(exported).value.split(".");
        this.units.set(id, (this.units.get(id) ?? new Map()).set(name, Object(local).name));
      }
    } else this.pieces.push({ names: namesDeclaredBy(node), node, isCore });
  }

  /** The value of a variable, as its declaration gives it. */
  valueOf(name: string): Node | undefined {
    const [declarator] = Object(this.named.get(name)?.node).declarations ?? [];
    return declarator && declarator.id.name === name ? declarator.init : undefined;
  }

  /** The object that the rest of a build fills a piece with, if it is a `fromRest` that is late. */
  fillingOf({ names }: Piece, { isGivenToCore }: Facts): Node | undefined {
    const value = this.valueOf(names[0]);
    if (value?.type !== "CallExpression" || Object(value.callee).name !== FROM_REST)
      return undefined;
    const [parts, ...unless] = value.arguments;
    return unless.some((word) => isGivenToCore(Object(word).value)) ? undefined : parts;
  }
}

let program: Program | undefined;

export function audioProgram(): Program {
  const path = packagePath("dist/audio-program.json");
  return (program ??= new Program(JSON.parse(readFileSync(path, "utf8"))));
}

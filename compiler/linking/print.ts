import type { Piece, Program } from "./program.ts";
import { simplify, type Facts } from "./simplify.ts";
import { childrenOf, isUndefined, propertyOf, spanOf, type Node } from "./syntax.ts";

/** Simplified code, and the names that are left in it. */
export class Printed {
  text = "";
  readonly pieces = new Set<Piece>();
  readonly reads = new Set<string>();
  /** The properties that it gives a value, and its strings. */
  readonly gives = new Set<string>();
  readonly #program: Program;
  readonly #facts: Facts;
  readonly #closureFacts: Facts;
  /** How many functions it is within. */
  #depth = 0;
  readonly #settled: ReadonlyMap<Node, string>;

  /**
   * `settled` has the text of some nodes, whose names are then not noted. `closureFacts` hold within
   * a function that is within another.
   */
  constructor(
    program: Program,
    facts: Facts,
    settled: ReadonlyMap<Node, string> = new Map(),
    closureFacts: Facts = facts,
  ) {
    this.#program = program;
    this.#facts = facts;
    this.#settled = settled;
    this.#closureFacts = closureFacts;
  }

  add(...parts: (string | Node)[]): this {
    for (const part of parts) {
      if (typeof part === "string") this.text += part;
      else if (this.#settled.has(part)) this.text += this.#settled.get(part);
      else {
        const simpler = simplify(part, this.#depth > 1 ? this.#closureFacts : this.#facts);
        if (simpler) this.add(...simpler);
        else this.#copy(part);
      }
    }
    return this;
  }

  /** A target is assigned to. */
  #copy(node: Node, isTarget = false): void {
    this.#note(node, isTarget);
    let done = spanOf(node).start;
    if (node.type === "VariableDeclaration" && node.kind === "const") {
      // One word for all compresses better, and the compiler has already checked them.
      this.text += "let";
      done += node.kind.length;
    }
    if (node.type === "Property" && node.shorthand) this.text += `${propertyOf(node)}:`;
    const nesting = +node.type.includes("Function");
    this.#depth += nesting;
    for (const child of childrenOf(node)) {
      this.text += this.#program.code.slice(done, spanOf(child).start);
      done = spanOf(child).end;
      if (assigns(node, child, isTarget)) this.#copy(child, true);
      else if (isComparedWord(node, child)) this.text += Object(child).raw;
      else this.add(child);
    }
    this.#depth -= nesting;
    this.text += this.#program.code.slice(done, spanOf(node).end);
  }

  #note(node: Node, isTarget: boolean): void {
    const name = propertyOf(node);
    const piece = node.type === "Identifier" && this.#program.named.get(node.name);
    if (piece) this.pieces.add(piece);
    else if (node.type === "Literal" && typeof node.value === "string") {
      this.reads.add(node.value);
      this.gives.add(node.value);
    } else if (node.type === "MemberExpression" && name) {
      (isTarget ? this.gives : this.reads).add(name);
    } else if (name && isTarget) this.reads.add(name);
    else if (name && !isUndefined(Object(node).value)) this.gives.add(name);

    const changes = node.type === "AssignmentExpression" && node.operator !== "=" && node.left;
    const changed = changes && propertyOf(changes);
    if (changed) this.reads.add(changed);
    const counted = node.type === "UpdateExpression" && propertyOf(node.argument);
    if (counted) this.reads.add(counted);
  }
}

function assigns(parent: Node, child: Node, isParentTarget: boolean): boolean {
  if (child.type.endsWith("Pattern")) return true;
  switch (parent.type) {
    case "AssignmentExpression":
    case "AssignmentPattern":
    case "ForOfStatement":
      return child === parent.left && child.type !== "VariableDeclaration";
    case "VariableDeclarator":
      return child === parent.id;
    case "UpdateExpression":
    case "ArrayPattern":
    case "ObjectPattern":
    case "RestElement":
      return true;
    case "UnaryExpression":
      return parent.operator === "delete";
    default:
      return isParentTarget && parent.type === "Property" && child === parent.value;
  }
}

/** A string that is only compared with gives nothing that value. */
function isComparedWord(parent: Node, child: Node): boolean {
  const compares = parent.type === "BinaryExpression" && /^[!=]==$/.test(parent.operator);
  return child.type === "Literal" && (compares || parent.type === "SwitchCase");
}

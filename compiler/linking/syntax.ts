import type * as ESTree from "estree";

/** A node of Rollup's parser, which knows its place in the text. */
export type Node = ESTree.Node;
export type Member = ESTree.MethodDefinition | ESTree.PropertyDefinition;

const ANNOTATIONS = "_rollupAnnotations";

export function spanOf(node: Node): { start: number; end: number } {
  return node as Node & { start: number; end: number };
}

const children = new WeakMap<Node, Node[]>();

/** In the order of the text, and without the plain name of a property. */
export function childrenOf(node: Node): Node[] {
  if (!children.has(node)) {
    const hasName = propertyOf(node) !== undefined;
    const found = Object.entries(node)
      .filter(([key]) => key !== ANNOTATIONS && !(hasName && /^(key|property)$/.test(key)))
      .flatMap(([, value]) => value)
      .filter((value): value is Node => !!value?.type);
    children.set(
      node,
      found.sort((a, b) => spanOf(a).start - spanOf(b).start),
    );
  }
  return children.get(node)!;
}

/** The name of the property that a node accesses or declares, unless that is computed. */
export function propertyOf(node: Node): string | undefined {
  const key = node.type === "MemberExpression" ? node.property : "key" in node && node.key;
  if (!key || Object(node).computed) return undefined;
  return key.type === "Literal" ? String(key.value) : Object(key).name;
}

export function isUndefined(node: Node | null | undefined): boolean {
  if (node?.type === "UnaryExpression") return node.operator === "void" && isPure(node.argument);
  return !node || (node.type === "Identifier" && node.name === "undefined");
}

const PURE_CLASSES = /^((Weak)?(Map|Set)|\w+Array)$/;

/** Whether leaving an expression out changes nothing else. No getter of the kernel has effects. */
export function isPure(node: Node): boolean {
  switch (node.type) {
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return true;
    case "NewExpression":
      return PURE_CLASSES.test(Object(node.callee).name) && node.arguments.every(isPure);
    case "CallExpression":
      return ANNOTATIONS in node && node.arguments.every(isPure);
    case "AssignmentExpression":
    case "UpdateExpression":
      return false;
    default:
      return Object(node).operator !== "delete" && childrenOf(node).every(isPure);
  }
}

import { childrenOf, propertyOf, type Node } from "./syntax.ts";

export interface OneLiner {
  readonly expression: Node;
  readonly isGetter: boolean;
}

/** A getter's result, or the one thing that a method does. */
function onlyExpressionOf(node: Node): Node | undefined {
  if (node.type !== "MethodDefinition" || node.value.body.body.length !== 1) return undefined;
  const [statement] = node.value.body.body;
  if (node.kind === "get") return Object(statement).argument;
  return node.kind === "method" ? Object(statement).expression : undefined;
}

/** By name, the getters and methods that are one expression, where no other member has that name. */
export function oneLiners(roots: Node[]): Map<string, OneLiner> {
  const found = new Map<string, OneLiner | undefined>();
  const note = (name?: string, value?: OneLiner): void => {
    if (name) found.set(name, found.has(name) ? undefined : value);
  };
  function visit(node: Node, parent?: Node): void {
    if (node.type === "AssignmentExpression") note(propertyOf(node.left));
    else if ("key" in node && parent?.type !== "ObjectPattern") {
      const expression = onlyExpressionOf(node);
      note(propertyOf(node), expression && { expression, isGetter: Object(node).kind === "get" });
    }
    for (const child of childrenOf(node)) visit(child, node);
  }
  for (const root of roots) visit(root);
  return new Map([...found].filter((entry): entry is [string, OneLiner] => !!entry[1]));
}

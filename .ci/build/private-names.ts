import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

function nodesIn(path: string): ts.Node[] {
  const files = path.endsWith(".ts")
    ? [path]
    : readdirSync(path, { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".ts"))
        .map((file) => join(path, file));
  const nodes: ts.Node[] = files.map((file) =>
    ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.ES2022),
  );
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes;
}

function propertyNamed(node: ts.Node): string | undefined {
  const namesProperty =
    ts.isClassElement(node) ||
    ts.isTypeElement(node) ||
    ts.isObjectLiteralElement(node) ||
    ts.isPropertyAccessExpression(node) ||
    ts.isExportSpecifier(node);
  const name = ts.isBindingElement(node)
    ? (node.propertyName ?? node.name)
    : namesProperty && node.name;
  return name && ts.isIdentifier(name) ? name.text : undefined;
}

/**
 * The engine's members that only audio-thread code uses, which the build may shorten. A name is
 * kept if it is a property on the game thread, in a record or in the public plug-in interface, or
 * if it is ever written as a string.
 */
export function privateNames(): string[] {
  const kernel = (path: string): ts.Node[] => nodesIn(join("runtime-kernel", path));
  const outside = ["link", "host", "node", "engine/plugin.ts"].flatMap(kernel);
  const kept = new Set([
    ...outside.map(propertyNamed),
    ...kernel(".")
      .filter(ts.isStringLiteralLike)
      .map(({ text }) => text),
  ]);
  const declared = kernel("engine")
    .filter(
      (node) => ts.isClassElement(node) || ts.isTypeElement(node) || ts.isExportSpecifier(node),
    )
    .map(propertyNamed);
  return [...new Set(declared)].filter((name): name is string => !!name && !kept.has(name)).sort();
}

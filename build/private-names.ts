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

/** The members and exports that a node declares. */
function namesDeclared(node: ts.Node): (string | undefined)[] {
  if (ts.isClassElement(node) || ts.isTypeElement(node) || ts.isExportSpecifier(node)) {
    return [propertyNamed(node)];
  }
  const modifiers = (ts.canHaveModifiers(node) && ts.getModifiers(node)) || [];
  if (!modifiers.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)) return [];
  const declarations = ts.isVariableStatement(node) ? node.declarationList.declarations : [node];
  return declarations.map((declaration) => Object(declaration).name?.text);
}

/** The names under which a WebAssembly module exports its loops. */
function loopsAssembled(node: ts.Node): (string | undefined)[] {
  if (!ts.isCallExpression(node) || Object(node.expression).text !== "assemble") return [];
  return (node.arguments[0] as ts.ObjectLiteralExpression).properties.map(propertyNamed);
}

/**
 * The members and exports that only audio-thread code uses, which the build may shorten. A name is
 * kept if it is a property on the game thread, in a record or in the public plug-in interface, or
 * if it is ever written as a string. Terser itself keeps the names of the language and the DOM.
 */
export function privateNames(): string[] {
  const kernel = (path: string): ts.Node[] => nodesIn(join("runtime-kernel", path));
  const outside = ["link", "host", "node", "engine/plugin.ts"].flatMap(kernel);
  const inside = ["engine", "units"].flatMap(kernel);
  const kept = new Set([
    ...outside.map(propertyNamed),
    ...inside.flatMap(loopsAssembled),
    ...[...outside, ...inside].filter(ts.isStringLiteralLike).map(({ text }) => text),
  ]);
  const declared = new Set(inside.flatMap(namesDeclared));
  return [...declared].filter((name): name is string => !!name && !kept.has(name)).sort();
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import ts from "typescript";
import type { Vocabulary } from "../compiler/linking/program.ts";

export function nodesIn(path: string, skipped: string[] = []): ts.Node[] {
  const files = path.endsWith(".ts")
    ? [path]
    : readdirSync(path, { recursive: true, encoding: "utf8" })
        .filter((file) => file.endsWith(".ts"))
        .map((file) => join(path, file))
        .filter((file) => !skipped.includes(file));
  const nodes: ts.Node[] = files.map((file) =>
    ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.ES2022),
  );
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes;
}

export function propertyNamed(node: ts.Node): string | undefined {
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
  if (ts.isCallExpression(node) && Object(node.expression).text === "fromRest") {
    return (node.arguments[0] as ts.ObjectLiteralExpression).properties.map(propertyNamed);
  }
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

/** What `units/worklet.ts` shares with the browser, and what the language has on no prototype. */
const BROWSER_NAMES = `port onmessage postMessage data process processorOptions
  value done next return then get set length cause initial maximum exports memory unit`.split(
  /\s+/,
);

/** What else the language may ask of any object. */
const HOOKS = ["constructor", "toString", "valueOf", "toJSON", "size", "has", "keys"];

/** Every property of the language's own objects. */
export function builtInNames(): string[] {
  const objects = new Set<object>([runInNewContext("globalThis")]);
  for (const object of objects) {
    const values = Object.values(Object.getOwnPropertyDescriptors(object)).map(
      ({ value }) => value,
    );
    for (const value of [...values, Object.getPrototypeOf(object)]) {
      if (Object(value) === value) objects.add(value);
    }
  }
  return [...objects].flatMap((object) => Object.getOwnPropertyNames(object));
}

const kernel = (path: string): ts.Node[] => nodesIn(join("runtime-kernel", path));
const stringsIn = (nodes: ts.Node[]): string[] =>
  nodes.filter(ts.isStringLiteralLike).map(({ text }) => text);
const isData = (node: ts.Node): boolean =>
  ts.isTypeElement(node) || ts.isObjectLiteralElement(node);

function without(names: (string | undefined)[], others: (string | undefined)[]): string[] {
  const unwanted = new Set([...others, undefined]);
  return [...new Set(names)].filter((name): name is string => !unwanted.has(name)).sort();
}

/**
 * A member or export is private to the audio thread unless it is a property of a record, of data on
 * the game thread or of the public plug-in interface, or is ever written as a string.
 */
export function vocabulary(): Vocabulary & { hostNames: string[] } {
  const [link, plugin, node] = ["link", "engine/plugin.ts", "node"].map(kernel);
  const host = kernel("host");
  const inside = ["engine", "units"].flatMap(kernel);
  const open = [
    ...builtInNames(),
    ...BROWSER_NAMES,
    ...plugin.map(propertyNamed),
    ...inside.flatMap(loopsAssembled),
  ];
  const shared = [
    ...[...link, ...host.filter(isData)].map(propertyNamed),
    ...stringsIn([...link, ...host, ...inside]),
  ];
  const records = ["link/records.ts", "link/syncs/rtpc.ts"].flatMap(kernel);
  const asked = inside.filter((each) =>
    /^(anyGiven|fromRest)$/.test(Object(each).expression?.text),
  );
  const moments = kernel("engine/observers.ts").filter(ts.isTypeElement);
  return {
    privateNames: without(inside.flatMap(namesDeclared), [...open, ...shared]),
    recordNames: without(
      [
        ...[...records, ...moments].map(propertyNamed),
        ...stringsIn([...records, ...asked.flatMap((call) => Object(call).arguments)]),
      ],
      open,
    ),
    calledNames: [...BROWSER_NAMES, ...HOOKS],
    pluginNames: without(plugin.map(propertyNamed), []),
    hostNames: without([...host, ...node].map(propertyNamed).concat(stringsIn(node)), []),
  };
}

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import { shortNames } from "../compiler/linking/rename.ts";
import { builtInNames, nodesIn, propertyNamed } from "./private-names.ts";

/** A game sees nothing that these declare, but for the options that it gives. */
const INTERNAL_FILES = `checks linker moves outbox session timing web-loader bundled/packed-downloads
  bundled/places bundled/spans loading/downloads loading/media-loader page/stale-posts`;

const declares = (node: ts.Node): boolean => ts.isClassElement(node) || ts.isTypeElement(node);

function browserNames(): string[] {
  const types = createRequire(import.meta.url).resolve("typescript/lib/lib.dom.d.ts");
  return readFileSync(types, "utf8").match(/(?<=^ +(readonly )?)\w+(?=\??[:(<])/gm)!;
}

function membersOfOptions(nodes: ts.Node[]): ts.Node[] {
  const options = nodes.filter(ts.isInterfaceDeclaration);
  return options
    .filter(({ name }) => name.text.endsWith("Options"))
    .flatMap((each) => each.members);
}

/**
 * Short names for the members that only the game thread's own code uses, in a production build. A
 * name is kept if anything else declares it, the browser has it, or it is ever written as a string.
 */
export function shortHostNames(): Record<string, string> {
  const kernel = (path: string): ts.Node[] => nodesIn(join("runtime-kernel", path));
  const files = INTERNAL_FILES.split(/\s+/).map((name) =>
    join("runtime-kernel/host", `${name}.ts`),
  );
  const internal = files.flatMap((file) => nodesIn(file));
  const others = ["host", "link", "codecs"].flatMap((path) =>
    nodesIn(join("runtime-kernel", path), files),
  );
  const all = [...internal, ...others];
  const types = new Set<ts.Node>(all.filter(ts.isLiteralTypeNode).map(({ literal }) => literal));
  const kept = new Set<string | undefined>([
    ...[...others.filter(declares), ...membersOfOptions(internal)].map(propertyNamed),
    ...[...all, ...["engine", "units"].flatMap(kernel)]
      .filter(ts.isStringLiteralLike)
      .filter((node) => !types.has(node))
      .map(({ text }) => text),
    ...builtInNames(),
    ...browserNames(),
    undefined,
  ]);
  const spelled = all.map(propertyNamed).filter((name) => name !== undefined);
  const uses = (name: string): number => spelled.filter((other) => other === name).length;
  const names = [...new Set(internal.filter(declares).map(propertyNamed))]
    .filter((name): name is string => !kept.has(name))
    .sort((a, b) => uses(b) - uses(a));
  const supply = shortNames(new Set(spelled));
  return Object.fromEntries(names.map((name) => [name, supply.next().value]));
}

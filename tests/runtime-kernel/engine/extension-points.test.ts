import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { Node, Project, SyntaxKind, type SourceFile } from "ts-morph";
import { expect, test } from "vitest";
import * as stages from "../../../runtime-kernel/engine/stages.ts";

const ENGINE = resolve("runtime-kernel/engine");
const isCore = (node: Node) => node.getSourceFile().getFilePath().startsWith(ENGINE);
const declarationsOf = (node: Node) => node.getSymbol()?.getDeclarations() ?? [];
const isCoreClass = (node: Node) =>
  (node.getType().getSymbol()?.getDeclarations() ?? []).some(
    (declaration) => isCore(declaration) && Node.isClassDeclaration(declaration),
  );

/** Each way in which a file could change how the core behaves, other than through its points. */
function patchesIn(file: SourceFile): string[] {
  const found: Node[] = [...file.getModules()];
  for (const assignment of file.getDescendantsOfKind(SyntaxKind.BinaryExpression)) {
    if (!/^(\?\?|\|\||&&)?=$/.test(assignment.getOperatorToken().getText())) continue;
    const target = assignment.getLeft();
    const isMethod = (declaration: Node) =>
      Node.isMethodDeclaration(declaration) ||
      (Node.isMethodSignature(declaration) && !declaration.hasQuestionToken());
    if (Node.isPropertyAccessExpression(target) && declarationsOf(target).some(isMethod)) {
      found.push(assignment);
    }
    const index = Node.isElementAccessExpression(target) && target.getExpression();
    if (index && isCoreClass(index)) found.push(assignment);
  }
  for (const call of file.getDescendantsOfKind(SyntaxKind.CallExpression)) {
    const writes = /^(Object|Reflect)\.(assign|set|definePropert|setPrototypeOf)/;
    if (writes.test(call.getText()) && isCoreClass(call.getArguments()[0])) found.push(call);
  }
  found.push(...file.getInterfaces().filter((type) => type.getExtends().some(isCoreClass)));
  const path = relative(".", file.getFilePath());
  return found.map((node) => `${path}:${node.getStartLineNumber()}`);
}

const project = new Project({
  tsConfigFilePath: "tsconfig.json",
  skipAddingFilesFromTsConfig: true,
});
const units = readdirSync("runtime-kernel/units", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => project.addSourceFileAtPath(join("runtime-kernel/units", file)));
const patching = project.createSourceFile(
  "runtime-kernel/units/patching.ts",
  `import type { Voice } from "../engine/index.ts";
  declare const voice: Voice;
  voice.outlet.mix = () => {};
  voice.engine.emitters.set = () => voice.engine.emitters;
  Object.defineProperty(voice, "clock", {});
  Object.assign(voice, { parent: undefined });
  interface Grown extends Voice { extra: number }
  voice.stale = true;`,
);

test("no unit overwrites a method, or adds to a class of the core", () => {
  expect(units.flatMap(patchesIn)).toEqual([]);
});

test("the check finds each kind of patch", () => {
  expect(patchesIn(patching).map((place) => place.split(":")[1])).toEqual([
    "3",
    "4",
    "5",
    "6",
    "7",
  ]);
});

test("the architecture page gives every list of stages, in order", () => {
  const page = readFileSync("docs/architecture.md", "utf8");
  for (const places of Object.values(stages).filter(Array.isArray)) {
    expect(page).toContain(places.map((place) => `\`${place}\``).join(", "));
  }
});

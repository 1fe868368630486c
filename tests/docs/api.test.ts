import { readFileSync } from "node:fs";
import { Project } from "ts-morph";
import { expect, test } from "vitest";

const project = new Project({ skipLoadingLibFiles: true, compilerOptions: { types: [] } });

/** Values and types alike. */
function exportsOf(entry: string) {
  const file = project.addSourceFileAtPath(`runtime-kernel/${entry}/index.ts`);
  return file.getExportSymbols().map((symbol) => symbol.getName());
}

const page = readFileSync("docs/api.md", "utf8");
const [inBrowser, inNode] = [exportsOf("host"), exportsOf("node")];
const namesIn = (text: string) => [...text.matchAll(/`(\w+)`/g)].map(([, name]) => name);

test("every export of bankroll and bankroll/node is named", () => {
  const named = namesIn(page);
  expect(inBrowser).toEqual(expect.arrayContaining(["createAudio", "setPan", "Marker"]));
  expect(inNode).toEqual(expect.arrayContaining([...inBrowser, "HeadlessOptions"]));
  expect(inNode.filter((name) => !named.includes(name))).toEqual([]);
});

test("every function and type that is listed is exported", () => {
  const tables = page.match(/^\| Name .*\n(\|.*\n)+/gm)!.join("");
  const functions = tables.match(/^\|[^|]+/gm)!;
  const types = page.match(/^Types?: .*/gm)!.map((line) => line.replace(/\(.*?\)/g, ""));
  const listed = namesIn([...functions, ...types].join());
  expect(listed.filter((name) => !inNode.includes(name))).toEqual([]);
});

test("every function that stands for an SDK call is exported", () => {
  const text = readFileSync("docs/wwise-sdk.md", "utf8");
  const called = [...text.matchAll(/`([a-z]\w+)\(/g)].map(([, name]) => name);
  expect(called).toContain("postTrigger");
  expect(called.filter((name) => !inBrowser.includes(name))).toEqual([]);
});

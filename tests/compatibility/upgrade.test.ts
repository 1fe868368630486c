import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { compile } from "../../compiler/compile.ts";
import { writeOutput } from "../../compiler/emit/write-output.ts";
import { contentsOf } from "../support/folder-contents.ts";
import { scratchFolder } from "../support/package.ts";

/** The starter's banks, as release 0.1.0 compiled them. */
const RELEASED = "tests/compatibility/released";
const folder = scratchFolder();

/** What each module that games import exports, with the members of each switch and state group. */
function exportsOf(out: string) {
  const paths = Object.keys(contentsOf(out)).filter((path) => /^(?!graph).*\.ts$/.test(path));
  const program = ts.createProgram(
    paths.map((path) => join(out, path)),
    { noLib: true, noResolve: true, types: [] },
  );
  const checker = program.getTypeChecker();
  return Object.fromEntries(
    paths.map((path) => {
      const module = checker.getSymbolAtLocation(program.getSourceFile(join(out, path))!)!;
      const names = checker.getExportsOfModule(module).flatMap((symbol) => {
        const isGroup = /^(states|switches)\.ts$/.test(path);
        const members = isGroup ? checker.getTypeOfSymbol(symbol).getProperties() : [];
        return [symbol.name, ...members.map(({ name }) => `${symbol.name}.${name}`)];
      });
      return [path, names.sort()];
    }),
  );
}

test("released output fails at its import, and is never misread", () => {
  const code = readFileSync(join(RELEASED, "banks/Ship.ts"), "utf8");
  const [, entry] = code.match(/from "(bankroll\/\w+)"/)!;
  expect(() => createRequire(import.meta.url).resolve(entry)).toThrow(
    expect.objectContaining({ code: "ERR_PACKAGE_PATH_NOT_EXPORTED" }),
  );
});

test("compiling over released output gives a clean new folder, which keeps every export", async () => {
  const [upgraded, clean] = [join(folder, "upgraded"), join(folder, "clean")];
  cpSync(RELEASED, upgraded, { recursive: true });
  writeFileSync(join(upgraded, "notes.txt"), "the game's own");
  const { files } = await compile("templates/starter/banks");
  await writeOutput(upgraded, files);
  await writeOutput(clean, files);

  expect(contentsOf(upgraded)).toEqual({ ...contentsOf(clean), "notes.txt": "the game's own" });
  const released = exportsOf(RELEASED);
  expect(released["switches.ts"]).toContain("ship_size.small");
  const now = exportsOf(upgraded);
  for (const [path, names] of Object.entries(released)) {
    expect(now[path], path).toEqual(expect.arrayContaining(names));
  }
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const CODE = /["'`]((?:ERR|WARN|INFO)_[A-Z\d_]+)["'`]/g;
const ROW = /^\| `((?:ERR|WARN|INFO)_\w+)` +\|(.*)\|(.*)\|$/gm;
/** Node's own, which the source only compares with. */
const FOREIGN = ["ERR_MODULE_NOT_FOUND"];

function codesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(tsx?|md)$/.test(path))
    .flatMap((path) => [...readFileSync(join(folder, path), "utf8").matchAll(CODE)])
    .map(([, code]) => code)
    .filter((code) => !FOREIGN.includes(code));
}

const raised = new Set(
  ["compiler", "runtime-kernel", "templates"].flatMap((folder) => codesIn(folder)),
);
const rows = [...readFileSync("docs/diagnostics.md", "utf8").matchAll(ROW)];

test("every code in the source has a row", () => {
  const listed = new Set(rows.map(([, code]) => code));
  expect(raised).toContain("ERR_MEDIA_LOAD");
  expect([...raised].filter((code) => !listed.has(code))).toEqual([]);
});

test("every code that the docs name is in the source", () => {
  expect(codesIn("docs").filter((code) => !raised.has(code))).toEqual([]);
});

test("every row has a meaning and a remedy", () => {
  const bare = rows.filter(([, , meaning, remedy]) => !meaning.trim() || !remedy.trim());
  expect(bare.map(([, code]) => code)).toEqual([]);
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ERRORS } from "../../compiler/model/error-codes.ts";
import { WARNINGS } from "../../compiler/model/warning-codes.ts";

const CODE = /["'`]((?:ERR|WARN|INFO)_[A-Z\d_]+)["'`]/g;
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
const page = readFileSync("docs/diagnostics.md", "utf8");

test("every code in the source is on the page", () => {
  const listed = new Set([...page.matchAll(CODE)].map(([, code]) => code));
  expect(raised).toContain("ERR_MEDIA_LOAD");
  expect([...raised].filter((code) => !listed.has(code))).toEqual([]);
});

test("every code that the docs name is in the source", () => {
  expect(codesIn("docs").filter((code) => !raised.has(code))).toEqual([]);
});

test("every code of the compiler's tables is raised somewhere", () => {
  const codes = Object.keys({ ...ERRORS, ...WARNINGS });
  expect(codes.filter((code) => !raised.has(code))).toEqual([]);
});

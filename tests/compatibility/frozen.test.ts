import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gameFolder } from "../support/package.ts";
import { typeErrors } from "../support/tsc.ts";
import * as title from "./frozen/title/index.ts";
import { levelsOf } from "./levels.ts";

const FROZEN = new URL("frozen/", import.meta.url);
const folder = gameFolder();

test("frozen output type-checks against this package", () => {
  cpSync(new URL("title", FROZEN), join(folder, "title"), { recursive: true });
  const paths = readdirSync(join(folder, "title"), { recursive: true, encoding: "utf8" });
  const modules = paths.filter((path) => path.endsWith(".ts")).map((path) => join("title", path));
  expect(modules).toContain(join("title", "index.ts"));
  expect(typeErrors(folder, modules, "nodenext")).toEqual([]);
});

test("frozen output plays as loud as it did in the first release", async () => {
  const then: Record<string, number[]> = JSON.parse(
    readFileSync(new URL("levels.json", FROZEN), "utf8"),
  );
  const { levels, diagnostics } = await levelsOf(title, new URL("title/media/", FROZEN));
  const withinHalfDecibel = Object.entries(then).map(([name, sides]) => [
    name,
    sides.map((level) => expect.closeTo(level, 0)),
  ]);
  expect(diagnostics).toEqual([]);
  expect(levels).toEqual(Object.fromEntries(withinHalfDecibel));
});

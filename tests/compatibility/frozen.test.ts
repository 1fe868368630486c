import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gameFolder } from "../support/package.ts";
import { typeErrors } from "../support/tsc.ts";
import * as title from "./frozen/title/index.ts";
import { levelsOf } from "./levels.ts";

const FROZEN = new URL("frozen/", import.meta.url);
const folder = gameFolder();

/** Where the first release was wrong. The tests of each law hold the right values. */
const CORRECTED = {
  // RoomVerb, Matrix Reverb and the sends to it.
  roomVerb: [-14.4, -14.4],
  matrixReverb: [-13, -13],
  shot: [-19.9, -19.7],
  stateless: [-19.9, -19.7],
  later: [-19.3, -20.7],
  // The Compressor's detector.
  chain: [-30.4, -30.4],
  // HDR follows its volume modulator.
  engine: [-33, -16.1],
};

test("frozen output type-checks against this package", () => {
  cpSync(new URL("title", FROZEN), join(folder, "title"), { recursive: true });
  const paths = readdirSync(join(folder, "title"), { recursive: true, encoding: "utf8" });
  const modules = paths.filter((path) => path.endsWith(".ts")).map((path) => join("title", path));
  expect(modules).toContain(join("title", "index.ts"));
  expect(typeErrors(folder, modules, "nodenext")).toEqual([]);
});

test("frozen output plays as loud as it did in the first release, but for corrections", async () => {
  const then: Record<string, number[]> = JSON.parse(
    readFileSync(new URL("levels.json", FROZEN), "utf8"),
  );
  const { levels, diagnostics } = await levelsOf(title, new URL("title/media/", FROZEN));
  const withinHalfDecibel = Object.entries({ ...then, ...CORRECTED }).map(([name, sides]) => [
    name,
    sides.map((level) => expect.closeTo(level, 0)),
  ]);
  expect(diagnostics).toEqual([]);
  expect(levels).toEqual(Object.fromEntries(withinHalfDecibel));
});

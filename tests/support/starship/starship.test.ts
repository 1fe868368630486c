import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeTitle } from "../bank-writer/index.ts";
import { engineHum } from "./sounds.ts";
import { starship } from "./title.ts";

const folder = new URL("../../../templates/starter/banks/", import.meta.url);
const committed = readdirSync(folder).map((name) => ({
  name,
  bytes: readFileSync(new URL(name, folder)),
}));

test("the committed banks are what the script writes", () => {
  const files = writeTitle(starship());
  expect(committed.map(({ name }) => name).sort()).toEqual(Object.keys(files).sort());
  const stale = committed
    .filter(({ name, bytes }) => !bytes.equals(files[name]))
    .map(({ name }) => name);
  expect(stale, "run: npx tsx tests/support/starship/write.ts").toEqual([]);
});

test("the demo title is under 1 MB", () => {
  expect(committed.reduce((total, { bytes }) => total + bytes.length, 0)).toBeLessThan(1_000_000);
});

test("the engine hum bends no more sharply across its seam than within the loop", () => {
  const { samples } = engineHum();
  const at = (frame: number) => samples.at(frame % samples.length)!;
  const bends = Array.from(samples, (sample, frame) =>
    Math.abs(at(frame - 1) - 2 * sample + at(frame + 1)),
  );
  expect(Math.max(bends[0], bends.at(-1)!)).toBeLessThanOrEqual(Math.max(...bends.slice(1, -1)));
});

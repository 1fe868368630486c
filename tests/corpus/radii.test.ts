import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lower } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { corpus, filesOf, sets } from "./bank-sets.ts";

/** Each event's ID and the MaxAttenuation that Wwise wrote for it. */
function statedRadii(set) {
  const texts = [".xml", ".json"]
    .flatMap((ending) => filesOf(set, "banks", `soundbanksinfo${ending}`))
    .map((file) => readFileSync(file, "utf8"));
  const pattern = /\bId"?[=:] ?"(\d+)"[^<>{}]*?MaxAttenuation"?[=:] ?"([\d.]+)"/g;
  return new Map(
    texts.flatMap((text) => [...text.matchAll(pattern)].map(([, id, radius]) => [+id, +radius])),
  );
}

// Radii do not depend on the media's bytes.
const convert = async ({ shape }) => ({
  ...shape,
  fileRate: shape.sampleRate,
  chunks: [{ bytes: new Uint8Array(), extension: "wav", skip: 0, frames: shape.frames }],
});

test.each(sets.filter((set) => statedRadii(set).size))("radii in %s are Wwise's", async (set) => {
  const stated = statedRadii(set);
  const { title } = await readTitle([join(corpus, set, "banks")]);
  const events = (await lower(title, { convert })).events.filter(({ id }) => stated.has(id));
  expect(events.length).toBeGreaterThan(0);
  expect(
    events
      .filter(({ id, radius }) => (radius ?? 0) !== stated.get(id))
      .map(({ id, name, radius }) => `${name}: ${radius}, not ${stated.get(id)}`),
  ).toEqual([]);
});

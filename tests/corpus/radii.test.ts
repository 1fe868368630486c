import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lower } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { corpus, filesOf, sets } from "./bank-sets.ts";

/** Each event's ID and the MaxAttenuation that Wwise wrote for it. */
function statedRadii(set) {
  const texts = [".xml", ".json"]
    .flatMap((ending) => filesOf(set, "banks", ending))
    .map((file) => readFileSync(file, "utf8"));
  const pattern = /\bId"?[=:] ?"(\d+)"(?:(?!\bId\b)[^<>])*?MaxAttenuation"?[=:] ?"([\d.]+)"/g;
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

const withRadii = sets.filter((set) => [...statedRadii(set).values()].some(Boolean));

test.each(withRadii)("radii in %s are Wwise's", async (set) => {
  const stated = statedRadii(set);
  const { title } = await readTitle([join(corpus, set, "banks")]);
  // Wwise states a radius even for an empty container, or for a sound whose bank the set lacks.
  const events = (await lower(title, { convert })).events.filter(
    ({ id, media }) => stated.has(id) && media.length,
  );
  // A bank stores the radius only as the end of a distance curve.
  const stored = [...title.attenuations.values()].some(({ curves }) => curves.dryVolume);
  expect(events.length).toBeGreaterThan(0);
  for (const { id, name, radius } of events) {
    expect(radius ?? 0, name).toBeCloseTo(stored ? stated.get(id)! : 0, 4);
  }
});

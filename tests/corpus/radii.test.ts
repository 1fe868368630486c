import { expect, test } from "vitest";
import { lower } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { convertShape, statedFacts } from "./stated-facts.ts";
import { banksOf, sets } from "./bank-sets.ts";

const statedRadii = (set) =>
  new Map(
    [...statedFacts(set, "MaxAttenuation")].map(([id, facts]) => [id, +facts.MaxAttenuation]),
  );

const withRadii = sets.filter((set) => [...statedRadii(set).values()].some(Boolean));

test.each(withRadii)("radii in %s are Wwise's", async (set) => {
  const stated = statedRadii(set);
  const { title } = await readTitle([banksOf(set)]);
  // Wwise states a radius even for an empty container, or for a sound whose bank the set lacks.
  const events = (await lower(title, { convert: convertShape })).events.filter(
    ({ id, media, radius }) => stated.has(id) && (media.length || radius),
  );
  // A bank stores the radius only as the end of a distance curve.
  const stored = [...title.attenuations.values()].some(({ curves }) => curves.dryVolume);
  expect(events.length).toBeGreaterThan(0);
  for (const { id, name, radius } of events) {
    expect(radius ?? 0, name).toBeCloseTo(stored ? stated.get(id)! : 0, 4);
  }
});

import { readFileSync } from "node:fs";
import { filesOf } from "./bank-sets.ts";

/** By event ID, the fields that Wwise wrote in a set's XML or JSON, for events that have `field`. */
export function statedFacts(set: string, field: string): Map<number, Record<string, string>> {
  const texts = [".xml", ".json"]
    .flatMap((ending) => filesOf(set, "banks", ending))
    .map((file) => readFileSync(file, "utf8"));
  const entries = texts.flatMap((text) => text.split(/(?=\bId"?[=:] ?"\d+")/));
  const facts = entries
    .filter((entry) => entry.includes(field))
    .map((entry) => [...entry.matchAll(/(\w+)"?[=:] ?"([^"]*)"/g)].map(([, ...pair]) => pair))
    .map((pairs) => Object.fromEntries(pairs.toReversed()));
  return new Map(facts.map((fields) => [+fields.Id, fields]));
}

/** A conversion for what does not depend on the media's bytes. */
export const convertShape = async ({ shape }) => ({
  ...shape,
  fileRate: shape.sampleRate,
  chunks: [{ bytes: new Uint8Array(), extension: "wav", skip: 0, frames: shape.frames }],
});

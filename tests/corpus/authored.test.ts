import { describe, expect, test } from "vitest";
import { compareWithProject } from "./authored-comparison.ts";
import { filesOf, sets } from "./bank-sets.ts";

/** Where a set's banks do not hold what its project says, as another parser confirms. */
const KNOWN_DIFFERENCES = {
  // The project and the banks disagree, presumably through edits made after the banks were generated.
  "adventure-145": [
    { object: "Destruction_Rock", what: "range of Highpass", typed: { min: 0, max: 30 } },
    { object: "Coin", what: "limit", typed: 3, read: 1 },
  ],
  // Generated with none of its audio files, so that no music track has a clip.
  "enjam-135": Array.from({ length: 24 }, () => ({ what: "clip spans", read: [] })),
};

const results = new Map(
  sets
    .filter((set) => filesOf(set, "authoring", ".wwu").length > 0)
    .map((set) => [set, compareWithProject(set)]),
);

describe("the model holds what designers typed", () => {
  test.each([...results.keys()])("%s", (set) => {
    expect(results.get(set).length).toBeGreaterThan(100);
    const differences = results.get(set).filter(({ agrees }) => !agrees);
    expect(differences).toMatchObject(KNOWN_DIFFERENCES[set] ?? []);
  });

  // A default is mostly not stored and agrees trivially, so these leave it out. Weights are stored.
  test.each([
    ["volumes", /^Volume$/, 0, 40],
    ["pitches", /Pitch$/, 0, 30],
    ["filters", /(Low|High)pass$/, 0, 8],
    ["weights", /^Weight/, undefined, 50],
    ["curves", /^curve/, undefined, 20],
    ["fades", /^fade (of action|in \d+|out \d+)$/, 0, 10],
    ["tempos", /^Tempo$/, 120, 2],
  ])("enough %s were compared", (_, pattern, fallback, least) => {
    const changed = [...results.values()]
      .flat()
      .filter(({ what, typed }) => pattern.test(what) && typed !== undefined)
      .filter(({ typed }) => (typed.value ?? typed) !== fallback);
    expect(changed.length).toBeGreaterThanOrEqual(least);
  });
});

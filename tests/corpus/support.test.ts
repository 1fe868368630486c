import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { allSets, inputOf, optionsOf } from "./bank-sets.ts";

/** What the input lacks, and what Bankroll does not set out to play. */
const EXCUSED = /^WARN_(MISSING_\w+|MEDIA_PREFETCH_ONLY|NO_IMPULSE|UNKNOWN_PLUGIN)$/;

test.each(allSets)("every event of %s is supported, and renders finite samples", async (set) => {
  const { program, Events, start } = await staged([inputOf(set)], {}, optionsOf(set));
  const reasons = program.events.flatMap((event) => event.reasons);
  expect(reasons.filter((code) => !EXCUSED.test(code))).toEqual([]);

  for (const event of Object.values<any>(Events)) {
    const audio = start({ sampleRate: 24_000 });
    audio.post(event);
    const channels = await audio.finish(2);
    expect(
      channels.every((samples) => samples.every(Number.isFinite)),
      event.name,
    ).toBe(true);
    expect(audio.diagnostics.filter(({ code }) => code.startsWith("ERR_"))).toEqual([]);
  }
});

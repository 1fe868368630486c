import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { staged } from "../support/compiled.ts";
import { corpus } from "./bank-sets.ts";

/** What the input lacks, and what Bankroll does not set out to play. */
const EXCUSED = /^WARN_(MISSING_\w+|MEDIA_PREFETCH_ONLY|MIDI|NO_IMPULSE|UNKNOWN_PLUGIN)$/;

const sets = readdirSync(corpus).filter((set) => existsSync(join(corpus, set, "banks")));

test.each(sets)("every event of %s is supported, and renders finite samples", async (set) => {
  const { program, Events, start } = await staged([join(corpus, set, "banks")]);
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

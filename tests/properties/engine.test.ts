import fc from "fast-check";
import { expect, test } from "vitest";
import { compiled } from "../support/compiled.ts";
import { RATE } from "../support/rig.ts";
import { ALL_VERBS, BOUNDED_VERBS, played, POOLS } from "./game.ts";
import { commands, titles } from "./titles.ts";

/** Set BANKROLL_RUNS and BANKROLL_SEED to search further. */
const search = {
  numRuns: Number(process.env.BANKROLL_RUNS ?? 30),
  seed: Number(process.env.BANKROLL_SEED ?? 1),
  // Each case compiles a title, so shrinking one would take minutes.
  endOnFailure: true,
};

/** Compiling is the slow part, so each title plays several streams. */
function forAll(timeless: boolean, check: (title, stream) => Promise<void>) {
  const streams = fc.array(commands(timeless ? ALL_VERBS : BOUNDED_VERBS), {
    minLength: 3,
    maxLength: 3,
  });
  const property = fc.asyncProperty(
    titles(timeless).map(unprinted),
    streams,
    async ({ spec }, each) => {
      const title = await compiled(spec);
      for (const stream of each) await check(title, stream);
    },
  );
  return fc.assert(property, search);
}

/** Keeps samples out of a failure's report. */
function unprinted(spec) {
  const brief = (_, value) => (value instanceof Float32Array ? `${value.length} frames` : value);
  return { spec, [fc.toStringMethod]: () => JSON.stringify(spec, brief) };
}

const faults = (audio) => audio.diagnostics.filter(({ code }) => code.startsWith("ERR_"));

test("output is finite, pools never overflow, and Stop All frees every voice", () =>
  forAll(true, async (title, stream) => {
    const { audio, output, fullest, handles } = await played(title, stream);
    await audio.step(0.1);
    audio.post(title.Events.stop_all);
    await audio.step(0.02);

    expect(faults(audio)).toEqual([]);
    expect(output.every(Number.isFinite)).toBe(true);
    expect(fullest[0]).toBeLessThanOrEqual(POOLS.oneShotVoices);
    expect(fullest[1]).toBeLessThanOrEqual(POOLS.continuousVoices);
    const { voices, pools, events } = audio.engine;
    expect([voices.length, pools.oneShots.length, pools.continuous.length, events.length]).toEqual([
      0, 0, 0, 0,
    ]);
    await Promise.all(handles.map(({ ended }) => ended));
  }));

test("nothing outlives its bound", async () => {
  let checked = 0;
  await forAll(false, async (title, stream) => {
    const { audio, oldest } = await played(title, stream);
    await audio.finish(1.5);
    expect(faults(audio)).toEqual([]);
    for (const [name, frames] of oldest) {
      const { duration } = title.reportOf(name);
      if (duration === null) continue;
      // Delays and lengths round to frames, and an end is seen on the frame after the last.
      expect(frames, name).toBeLessThanOrEqual(duration * RATE + 4);
      checked++;
    }
  });
  expect(checked).toBeGreaterThan(search.numRuns);
});

test("a seed repeats exactly", () =>
  forAll(true, async (title, stream) => {
    const first = await played(title, stream, 7);
    const second = await played(title, stream, 7);
    expect(second.output.length).toBe(first.output.length);
    expect(second.output.findIndex((sample, at) => sample !== first.output[at])).toBe(-1);
  }));

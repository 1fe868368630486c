import { expect, test } from "vitest";
import { rig } from "../../../support/effect-rig.ts";
import { largestError, peak } from "../../../support/measure.ts";
import { start } from "../../../support/plugin-player.ts";

test("a limiter takes up a new look-ahead", () => {
  const { run, set } = rig("peakLimiter", { lookAhead: 0.01 });
  run(500, () => 0);
  set({ lookAhead: 0.002 });
  const [output] = run(3000, (frame) => (frame === 2500 ? 0.5 : 0));
  expect(output.findIndex((sample) => sample !== 0)).toBe(2000 + 96);
});

test.each([
  ["matrixReverb", { wetLevel: 0 }, { delayCount: 16 }],
  ["roomVerb", {}, { roomSize: 50, earlyPattern: 3, density: 20, roomShape: 10, quality: 4 }],
])("%s rings out as it was, and answers as it is now", (name, settings, change) => {
  const late = new Float32Array(4001).fill(1, 4000);
  const [before] = start(name, settings, { input: [[1]] }).run(12_000);
  const [after] = start(name, { ...settings, ...change }, { input: [[1]] }).run(8000);

  const player = start(name, settings, { input: [late.fill(1, 0, 1)] });
  player.run(2000);
  player.set(change);
  const [output] = player.run(10_000);
  const expected = (frame) => before[2000 + frame] + (after[frame - 2000] ?? 0);
  expect(peak(output)).toBeGreaterThan(0.01);
  expect(largestError(output, expected)).toBeLessThan(1e-5);
});

test("the last of several changes holds", () => {
  const { run, set } = rig("peakLimiter", { lookAhead: 0.01 });
  for (const lookAhead of [0.02, 0.005, 0.001]) {
    set({ lookAhead });
    run(128, () => 0);
  }
  const [output] = run(5000, (frame) => (frame === 4384 ? 0.5 : 0));
  expect(output.findIndex((sample) => sample !== 0)).toBe(4000 + 48);
});

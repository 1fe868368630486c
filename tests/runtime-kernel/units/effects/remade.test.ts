import { expect, test } from "vitest";
import { rig, toDecibels, tone } from "../../../support/effect-rig.ts";
import { energy, largestError, peak } from "../../../support/measure.ts";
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

test("an EQ band takes up a new roll-off", () => {
  const highPass = { band1Type: "highPass", band1Frequency: 2000, band1RollOff: 48 };
  const { run, set } = rig("parametricEq", highPass);
  const level = () => toDecibels(peak(run(9600, tone(500, 48000))[0].subarray(4800)));
  expect(level()).toBeCloseTo(-96.7, 0);
  set({ band1RollOff: 24 });
  expect(level()).toBeCloseTo(-48.4, 0);
});

test("Tone Generator takes up a new waveform, sweep and length", () => {
  const settings = { gain: 0, startFrequency: 100, stopFrequency: 1100 };
  const player = start("toneGenerator", settings, { keepAll: true });
  player.run(4800);
  player.set({ waveform: 2, sweep: 1, duration: 0.5 });
  const [output] = player.run(48_000);
  expect(output).toHaveLength(19_200);
  expect(energy(output) / output.length).toBeGreaterThan(0.9);
  // From 300 to 1,100 Hz in 0.4 s.
  const cycles = output.filter((x, i) => x > 0 && output[i - 1] <= 0).length;
  expect(Math.abs(cycles - 280)).toBeLessThanOrEqual(1);
});

test("Synth One takes up a change of oversampling", () => {
  const settings = { operation: "ring", baseFrequency: 15_000 };
  const [expected] = start("synthOne", { ...settings, oversampling: true }).run(4000);
  const player = start("synthOne", { ...settings, oversampling: 0 });
  expect(largestError(player.run(1000)[0], (frame) => expected[frame])).toBeGreaterThan(0.1);
  player.set({ oversampling: 1 });
  player.run(1000);
  expect(largestError(player.run(2000)[0], (frame) => expected[2000 + frame])).toBe(0);
});

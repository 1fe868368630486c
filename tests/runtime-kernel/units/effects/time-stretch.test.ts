import { expect, test } from "vitest";
import { decibels, energy, largestError, sineWave, whiteNoise } from "../../../support/measure.ts";
import { FORMATS, start } from "../../../support/plugin-player.ts";
import { expectTone, tones } from "../../../support/steady-tones.ts";

function expectStretch(settings, format = { sampleRate: 48000 }) {
  const { sampleRate } = format;
  const input = tones(617, format);
  const length = (input[0].length * settings.stretch) / 100;
  for (const side of start("timeStretch", settings, { input, sampleRate }).run(length * 2)) {
    expect(Math.abs(side.length - length)).toBeLessThanOrEqual(1);
    expectTone(
      side.subarray(length * 0.15, length * 0.85),
      sampleRate,
      617 * 2 ** ((settings.pitch ?? 0) / 1200),
    );
  }
}

test.each(FORMATS)("changes length alone at $sampleRate Hz, $channels channels", (format) => {
  for (const stretch of [71, 150]) expectStretch({ stretch }, format);
});

test.each([
  { stretch: 25 },
  { stretch: 400 },
  { stretch: 1600 },
  { stretch: 400, pitch: 700, stretchMode: "transientPreserving" },
  { stretch: 130, windowSize: 256 },
  { stretch: 200, windowSize: 8192 },
  { stretch: 100, pitch: 4800 },
  { stretch: 180, pitch: -1900 },
])("has the length and pitch of %j", (settings) => expectStretch(settings));

test.each([0, 1, 512, 1024, 1025, 5000])("changes only the gain of %i frames at 100%", (length) => {
  const input = [whiteNoise(length)];
  const [output] = start("timeStretch", { outputGain: -20 }, { input }).run(9000);
  expect(output.length).toBe(length);
  expect(largestError(output, (frame) => input[0][frame] / 10)).toBeLessThan(1e-5);
});

test.each([
  ["transientPreserving", 390],
  ["classic", 1024],
])("in %s mode, moves a sound to within %i frames of its stretched time", (stretchMode, most) => {
  const input = [sineWave(24_000, 1000, 48000).fill(0, 0, 12_000).fill(0, 14_000)];
  const [output] = start("timeStretch", { stretch: 300, stretchMode }, { input }).run(72_000);
  const center = output.reduce((sum, x, frame) => sum + x * x * frame, 0) / energy(output);
  expect(Math.abs(center - 39_000)).toBeLessThan(most);
});

test("follows a stretch that changes as it plays", () => {
  const player = start("timeStretch", {}, { input: [sineWave(96_000, 440, 48000)] });
  player.run(48_000);
  player.set({ stretch: 200 });
  expect(Math.abs((48_000 + player.run(200_000)[0].length) / 144_000 - 1)).toBeLessThan(0.015);
});

test("draws its random offsets once, within the compiler's bound", () => {
  const settings = { stretchRandom: 50, pitchRandom: 200 };
  const player = start("timeStretch", settings, {
    input: tones(617),
    context: { random: () => 0.75 },
  });
  const [output] = player.run(100_000);
  expect(output.length).toBe(28_800 * 1.25);
  expectTone(output, 48000, 617 * 2 ** (1 / 12));
  expect(player.known.stretch).toBe(1.5);
});

test("makes noise 3 dB quieter, as Wwise's classic mode does", () => {
  const input = [whiteNoise(48_000)];
  const level = (stretchMode) => {
    const [output] = start("timeStretch", { stretch: 71, stretchMode }, { input }).run(48_000);
    return decibels(energy(output) / energy(input[0]) / 0.71);
  };
  expect(level("classic")).toBeCloseTo(-3, 0);
  expect(level("transientPreserving")).toBeGreaterThan(-1.5);
});

test("takes up a new window size, and loses no frame", () => {
  const input = [whiteNoise(30_000)];
  const player = start("timeStretch", {}, { input });
  const output = [8192, 256, 1024, 1024].flatMap((windowSize) => {
    const [part] = player.run(9000);
    player.set({ windowSize });
    return [...part];
  });
  expect(output.length).toBe(30_000);
  expect(largestError(output, (frame) => input[0][frame])).toBeLessThan(1e-5);
});

test.each([25, 300])("smears a burst over its new window, at %i percent", (stretch) => {
  const spread = (from, windowSize) => {
    const input = [whiteNoise(48_000).fill(0, 0, 30_000).fill(0, 30_100)];
    const player = start("timeStretch", { stretch, windowSize: from }, { input });
    player.run(2000);
    player.set({ windowSize });
    const [output] = player.run(150_000);
    expect(Math.abs((2000 + output.length) / (480 * stretch) - 1)).toBeLessThan(0.001);
    const isHeard = (sample) => Math.abs(sample) > 1e-6;
    return output.findLastIndex(isHeard) - output.findIndex(isHeard);
  };
  expect(spread(8192, 256)).toBeLessThan(256 * 5);
  expect(spread(256, 8192)).toBeGreaterThan(4096);
});

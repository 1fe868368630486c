import { describe, expect, test } from "vitest";
import {
  bandPower,
  decibels,
  energy,
  largestError,
  peak,
  spectrum,
  whiteNoise,
} from "../../../support/measure.ts";
import { FORMATS, start } from "../../../support/plugin-player.ts";
import { expectTone, tones } from "../../../support/steady-tones.ts";

const SHIFTERS = [
  {
    name: "pitchShifter",
    shift: (pitch) => ({ pitch }),
    filter: "filter",
    latency: 1200,
  },
  {
    name: "harmonizer",
    shift: (voice1Pitch) => ({ voice1Pitch, dryLevel: -96 }),
    filter: "voice1Filter",
    latency: 1024,
  },
];

describe.each(SHIFTERS)("$name", ({ name, shift, filter, latency }) => {
  test("is a plain delay at no shift, which the dry signal can meet", () => {
    const input = [whiteNoise(6000)];
    const late = (frame) => input[0][frame - latency] ?? 0;
    const mix = (delayDry) =>
      start(name, { ...shift(0), dryLevel: 0, delayDry }, { input }).run(6000)[0];
    expect(largestError(mix(true), (frame) => 2 * late(frame))).toBeLessThan(1e-5);
    expect(largestError(mix(false), (frame) => input[0][frame] + late(frame))).toBeLessThan(1e-5);
  });

  test.each([
    ["all", 1, 0.5],
    ["center", 0.75, 0.75],
  ])("takes input %s", (input, left, right) => {
    const output = start(name, { ...shift(0), input }, { input: [[1], [0.5]] }).run(3000);
    expect(output.map((side) => side[latency])).toEqual([
      expect.closeTo(left, 4),
      expect.closeTo(right, 4),
    ]);
  });

  test("filters the shifted signal", () => {
    // A whole number of this tone's cycles lie between Pitch Shifter's taps.
    const settings = {
      ...shift(1200),
      [`${filter}Type`]: "peaking",
      [`${filter}Gain`]: -12,
      [`${filter}Frequency`]: 1520,
    };
    const [output] = start(name, settings, { input: tones(760) }).run(24_000);
    expect(decibels(energy(output.subarray(12_000)) / 6000)).toBeCloseTo(-12, 0);
  });
});

describe("harmonizer", () => {
  function expectShift(pitch, settings, format = { sampleRate: 48000 }) {
    const { sampleRate } = format;
    const input = tones(617, format);
    const output = start(
      "harmonizer",
      { voice1Pitch: pitch, dryLevel: -96, ...settings },
      { input, sampleRate },
    ).run(input[0].length);
    for (const side of output)
      expectTone(side.subarray(sampleRate * 0.22), sampleRate, 617 * 2 ** (pitch / 1200));
  }

  test.each(FORMATS)("shifts at $sampleRate Hz, $channels channels", (format) => {
    for (const pitch of [-500, 700]) expectShift(pitch, {}, format);
  });

  test.each([-2400, -1200, -30, 30, 1200, 2400])("shifts by %i cents at every size", (pitch) => {
    for (const windowSize of [256, 1024, 2304, 4096]) expectShift(pitch, { windowSize });
  });

  test("adds two voices at their gains to the dry signal", () => {
    const settings = {
      voice1Pitch: 1200,
      voice2On: true,
      voice2Pitch: -1200,
      voice2Gain: -6,
      wetLevel: -3,
    };
    const power = spectrum(
      start("harmonizer", settings, { input: tones(1500) })
        .run(24_000)[0]
        .subarray(4000),
    );
    const at = (hertz) => decibels(bandPower(power, 48000, hertz - 20, hertz + 20));
    expect(at(3000) - at(1500)).toBeCloseTo(-3, 1);
    expect(at(750) - at(1500)).toBeCloseTo(-9, 1);
  });

  test("can take only the left input", () => {
    const output = start(
      "harmonizer",
      { input: "left", dryLevel: -96 },
      { input: [[1], [0.5]] },
    ).run(2000);
    expect(output[1][1024]).toBeCloseTo(1, 4);
  });

  test("drops what a shift takes past Nyquist", () => {
    const [output] = start(
      "harmonizer",
      { voice1Pitch: 1200, dryLevel: -96 },
      { input: tones(15_000) },
    ).run(12_000);
    expect(peak(output.subarray(4000))).toBeLessThan(1e-3);
  });
});

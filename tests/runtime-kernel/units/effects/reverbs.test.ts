import { describe, expect, test } from "vitest";
import {
  bandPower,
  correlation,
  decayTime,
  decibels,
  energy,
  peak,
  spectrum,
} from "../../../support/measure.ts";
import { FORMATS, start } from "../../../support/plugin-player.ts";

function respond(name, settings, seconds, { sampleRate = 48000, channels = 1 } = {}) {
  const input = Array(channels).fill([1]);
  return start(name, settings, { input, sampleRate }).run(seconds * sampleRate);
}

const firstSound = (samples) => samples.findIndex((sample) => Math.abs(sample) > 1e-9);

const REVERBS = [
  {
    name: "roomVerb",
    level: 12,
    make: (time, ratio) => ({ decayTime: time, hfDamping: ratio, reverbLevel: 0, earlyOn: false }),
    sizes: [{ quality: 2 }, {}, { quality: 16 }, { density: 20, roomShape: 0, diffusion: 0 }],
  },
];

describe.each(REVERBS)("$name", ({ name, level, make, sizes }) => {
  test.each(FORMATS)("decays in its time at $sampleRate Hz, $channels channels", (format) => {
    for (const side of respond(name, make(1, 2), 1.2, format)) {
      expect(Math.abs(decayTime(side, format.sampleRate, 100, 1500) - 1)).toBeLessThan(0.1);
    }
  });

  test.each([0.3, 5])("decays in %f s", (time) => {
    const [response] = respond(name, make(time, 1), time * 1.1);
    expect(Math.abs(decayTime(response, 48000, 100, 20000) / time - 1)).toBeLessThan(0.1);
  });

  test.each([0.5, 2, 5])("has highs that fall %f times as fast", (ratio) => {
    const [response] = respond(name, make(1.5, ratio), 1.8 / ratio);
    expect(Math.abs((decayTime(response, 48000, 22000, 24000) * ratio) / 1.5 - 1)).toBeLessThan(
      0.1,
    );
  });

  test("damps the audible band alike at every rate", () => {
    const [low, high] = [44100, 96000].map((sampleRate) =>
      decayTime(respond(name, make(1, 4), 0.8, { sampleRate })[0], sampleRate, 4000, 6000),
    );
    expect(low).toBeLessThan(0.8);
    expect(Math.abs(high / low - 1)).toBeLessThan(0.1);
  });

  test.each(sizes)("has its level, two unlike sides and no ringing mode with %j", (size) => {
    const [left, right] = respond(name, { ...make(2, 1), ...size }, 2.2, { channels: 2 });
    for (const side of [left, right]) {
      expect(Math.abs(decibels(energy(side)) - level - decibels(2))).toBeLessThan(2);
    }
    expect(Math.abs(correlation(left, right))).toBeLessThan(0.2);

    // A mode that outlasted the others would hold much of the late tail's power.
    const late = spectrum(left.subarray(72000));
    expect(peak(late) / bandPower(late, 48000, 0, 24000)).toBeLessThan(0.01);
  });
});

describe("roomVerb", () => {
  const early = { reverbLevel: -96.3, earlyLevel: 0 };
  const late = { earlyOn: false };

  test.each([0, 60, 120, 180])("has sides as alike as a width of %i° makes them", (stereoWidth) => {
    const [left, right] = respond("roomVerb", { stereoWidth }, 1, { channels: 2 });
    const expected = Math.cos((stereoWidth * Math.PI) / 360);
    expect(Math.abs(correlation(left, right) - expected)).toBeLessThan(0.1);
  });

  test("is a little quieter than the dry signal by default", () => {
    const level = decibels(energy(respond("roomVerb", {}, 1.5)[0]));
    expect(level).toBeGreaterThan(-12);
    expect(level).toBeLessThan(-3);
  });

  test("delays only the late part", () => {
    const onset = (part, preDelay) =>
      firstSound(respond("roomVerb", { ...part, preDelay }, 0.3)[0]);
    expect(onset(late, 200) - onset(late, 0)).toBe(9600);
    expect(onset(early, 200)).toBe(onset(early, 0));
  });

  test("scales its reflections with the room, and has 31 patterns", () => {
    const last = (more) =>
      respond("roomVerb", { ...early, ...more }, 0.25)[0].findLastIndex(Boolean);
    expect(last({ roomSize: 100 }) / last({})).toBeCloseTo(2, 2);
    expect(last({ roomSize: -100 }) / last({})).toBeCloseTo(0.5, 2);
    expect(
      new Set(Array.from({ length: 31 }, (_, earlyPattern) => last({ earlyPattern }))).size,
    ).toBe(31);
  });

  test("has more echoes with more diffusion", () => {
    const echoes = (diffusion) =>
      respond("roomVerb", { ...late, diffusion }, 0.06)[0].filter((x) => Math.abs(x) > 3e-4).length;
    expect(echoes(100)).toBeGreaterThan(2 * echoes(0));
  });

  test.each([
    ["off", 0, 0],
    ["early", -12, 0],
    ["reverb", 0, -12],
    ["both", -12, -12],
  ])("filters the parts that position %s names", (filter3Position, earlyChange, lateChange) => {
    const tone = { filter3Position, filter3Gain: -12, filter3Frequency: 1000, preDelay: 0 };
    const highs = (settings) =>
      bandPower(spectrum(respond("roomVerb", settings, 0.2)[0]), 48000, 8000, 16000);
    const change = (part) =>
      decibels(highs({ ...part, ...tone, toneOn: true }) / highs({ ...part, ...tone }));
    expect(change(early)).toBeCloseTo(earlyChange, 0);
    expect(change(late)).toBeCloseTo(lateChange, 0);
  });
});

import { describe, expect, test } from "vitest";
import { between, centreOf, drawn, levelOf, near, playAir, qOf } from "../../../support/air.ts";
import { RATE } from "../../../support/air.ts";
import { bandPower, decibels, peak, spectrum } from "../../../support/measure.ts";

const deflector = (frequency, q = 10, more = {}) => ({ frequency, q, gain: 0, ...more });
const STEADY = {
  duration: 1.5,
  channels: "mono",
  speed: 50,
  speedCurve: [],
  pointTimeRandom: 0,
  pointSpeedRandom: 0,
  deflectors: [deflector(2000)],
};
const sides = (changes, options) => playAir("woosh", { ...STEADY, ...changes }, options);
const mono = (changes = {}, options = {}) => sides(changes, options)[0];
const change = (changes) => levelOf(mono(changes)) - levelOf(mono());
const seeds = Array.from({ length: 24 }, (_, index) => 1 + 7 * index);
const spanOf = (values) => [Math.min(...values), Math.max(...values)];

describe("a deflector", () => {
  test.each([
    [{ speed: -25, speedCurve: drawn([0, 50]) }, 1000],
    [{}, 2000],
    [{ speedCurve: drawn([0, 50]) }, 4000],
    [{ frequencyShift: 1 }, 4000],
    [{ frequencyShift: 1, frequencyShiftCurve: drawn([0, -2]) }, 1000],
    [{ playbackRate: 2 }, 2000],
  ])("with %j sounds at %i Hz", (changes, hertz) => {
    expect(centreOf(mono(changes))).toEqual(near(hertz, hertz * 0.02));
  });

  test.each([
    [{}, 10],
    [{ qShift: 1 }, 20],
    [{ qShiftCurve: drawn([0, -1]) }, 5],
  ])("with %j has a Q of %i, and the same level", (changes, q) => {
    expect(qOf(mono({ ...changes, duration: 6 }))).toEqual(near(q, q * 0.15));
    expect(change(changes)).toEqual(near(0, 0.5));
  });

  test("takes its own gain, the offset and the offset's curve", () => {
    const deflectors = [deflector(2000, 10, { gain: -4 })];
    expect(change({ deflectors, gain: 9, gainCurve: drawn([0, -11]) })).toBeCloseTo(-6, 3);
    expect(peak(mono({ gain: -96.3 }))).toBe(0);
  });

  test("sounds the same at any sample rate", () => {
    for (const sampleRate of [22_050, 96_000]) {
      const samples = mono({ noiseColor: "pink" }, { sampleRate });
      expect(centreOf(samples, sampleRate)).toEqual(near(2000, 50));
      expect(levelOf(samples)).toEqual(near(levelOf(mono({ noiseColor: "pink" })), 0.8));
    }
  });

  test("speaks at once, however sharp it is", () => {
    const sharp = mono({ duration: 0.1, qShift: 4, deflectors: [deflector(400, 50)] });
    expect(levelOf(sharp)).toEqual(near(levelOf(mono({ deflectors: [deflector(400)] })), 3));
  });

  test("moves by its distance from the anchor", () => {
    const deflectors = [
      deflector(500, 50, { anchor: true }),
      ...[1, 2].map(() => deflector(4000, 50)),
    ];
    const power = spectrum(mono({ deflectors, dynamicRange: 0 }));
    const shareAt = (hertz) =>
      bandPower(power, RATE, hertz * 0.8, hertz * 1.2) / bandPower(power, RATE, 0, 24_000);
    expect([500, 2000, 4000].map(shareAt)).toEqual([
      near(0, 0.01),
      near(0.33, 0.1),
      near(0.66, 0.1),
    ]);
  });
});

test.each([
  ["white", 0],
  ["pink", -3],
  ["red", -6],
  ["purple", 6],
])("%s noise tilts by %i dB an octave", (noiseColor, slope) => {
  const tilt = (hertz) => {
    const [coloured, white] = [noiseColor, "white"].map((each) =>
      spectrum(mono({ noiseColor: each, deflectors: [deflector(1000, 0.3)] })),
    );
    const band = (power) => bandPower(power, RATE, hertz * 0.95, hertz * 1.05);
    return decibels(band(coloured) / band(white));
  };
  expect((tilt(3200) - tilt(200)) / 4).toEqual(near(slope, 0.2));
});

describe("the envelope", () => {
  const swing = { duration: 4, speed: 0, speedCurve: drawn([0, 0], [1, 100], [4, 0]) };
  const broad = { deflectors: [deflector(2000, 0.5)] };
  const around = (samples, time) => between(samples, time - 0.05, time + 0.05);

  test.each([
    [0, 3],
    [0.5, 7.5],
    [1, 12],
  ])("at a dynamic range of %f, half the speed is %f dB down", (dynamicRange, fall) => {
    const samples = mono({ ...swing, ...broad, dynamicRange });
    const [rising, top, falling] = [0.5, 1, 2.5].map((time) => levelOf(around(samples, time)));
    expect([top - rising, top - falling]).toEqual([near(fall, 0.8), near(fall, 0.8)]);
  });

  test("carries the pitch with it, and stretches with the playback rate", () => {
    const samples = mono({ ...swing, playbackRate: 0.5, deflectors: [deflector(2000, 50)] });
    expect(samples.length).toBe(8 * RATE);
    const pitches = [1, 2, 5].map((time) => centreOf(around(samples, time)));
    expect(pitches).toEqual([near(2000, 80), near(4000, 160), near(2000, 80)]);
  });

  test("follows a curve's shape", () => {
    const samples = mono({ ...broad, duration: 4, gainCurve: drawn([0, 0, "exp3"], [4, -32]) });
    expect(levelOf(around(samples, 2)) - levelOf(around(samples, 0.1))).toEqual(near(-4, 0.7));
  });

  test("catches a short peak only with oversampling", () => {
    const gainCurve = drawn([0.024, -90], [0.028, 0], [0.036, 0], [0.04, -90]);
    const [coarse, fine] = [1, 8].map((oversampling) => peak(mono({ gainCurve, oversampling })));
    expect(fine).toBeGreaterThan(1000 * coarse);
  });

  test("starts and ends at nothing", () => {
    const samples = mono(broad);
    expect([samples[0], samples.at(-1)]).toEqual([near(0, 0), near(0, peak(samples) / 90)]);
  });
});

describe("the path", () => {
  const at = (x, y, more = {}) =>
    sides({ channels: "stereo", attenuationOn: false, path: [{ x, y }], ...more }).map(
      (side) => 10 ** ((levelOf(side) - levelOf(mono())) / 10),
    );

  test("pans by angle, at a constant power", () => {
    expect(at(20, 0)).toEqual([near(0, 1e-6), near(1, 1e-6)]);
    expect(at(0, 0)).toEqual([near(0.5, 1e-6), near(0.5, 1e-6)]);
    expect(at(-60, 60)).toEqual([near(0.854, 1e-3), near(0.146, 1e-3)]);
  });

  test("in four channels, gives a corner half the power, and folds the rear in at half", () => {
    const quad = { channels: "quad" };
    expect(at(-60, 60, quad)).toEqual([near(1 / 2 + 1 / 8, 1e-6), near(1 / 4, 1e-6)]);
    expect(at(-60, -60, quad)).toEqual([near(1 / 4 + 1 / 4, 1e-6), near(1 / 8, 1e-6)]);
  });

  test.each([
    [{}, -12.04],
    [{ rollOff: 2 }, -24.08],
    [{ minDistance: 20, rollOff: 0.5 }, -3.01],
    [{ minDistance: 50 }, 0],
    [{ attenuationOn: false }, 0],
  ])("at a distance of 40, with %j, is heard at %f dB", (changes, level) => {
    expect(change({ path: [{ x: 24, y: -32 }], ...changes })).toBeCloseTo(level, 1);
  });

  test("is covered fastest where the speed is highest", () => {
    const path = [-50, -30, 50].map((x) => ({ x, y: 30 }));
    // Under a speed that rises from nothing, half the way is covered at 1/√2 of the time.
    const speedCurve = drawn([0, 0], [1, 100]);
    const [left, right] = sides({ channels: "stereo", duration: 1, speed: 0, speedCurve, path });
    const crossing = right.findIndex((sample, at) => Math.abs(sample) > Math.abs(left[at]));
    expect(crossing / RATE).toEqual(near(Math.SQRT1_2, 0.005));
  });
});

describe("each play draws", () => {
  const short = { duration: 0.2, deflectors: [deflector(2000, 50)] };
  const pitches = (changes) =>
    seeds.map((seed) => centreOf(mono({ ...short, ...changes }, { seed })));

  test.each([
    [{ speedRandom: 25 }, 1000, 3000],
    [{ frequencyShiftRandom: 1 }, 1000, 4000],
    [{ speedCurve: drawn([0, 0]), pointSpeedRandom: 10 }, 1600, 2400],
  ])("%j", (changes, low, high) => {
    const slack = (high - low) / 10;
    expect(spanOf(pitches(changes))).toEqual(
      [low + slack, high - slack].map((end) => near(end, 1.3 * slack)),
    );
  });

  test("a gain and a Q", () => {
    const gains = seeds.map(
      (seed) =>
        levelOf(mono({ ...short, gainRandom: 6 }, { seed })) - levelOf(mono(short, { seed })),
    );
    expect(spanOf(gains)).toEqual([near(-5, 1), near(5, 1)]);
    const qs = seeds.map((seed) => Math.log2(qOf(mono({ qShiftRandom: 2 }, { seed })) / 10));
    expect(spanOf(qs)).toEqual([near(-1.7, 0.6), near(1.7, 0.6)]);
  });

  test("the time of a point, between its neighbours", () => {
    const speedCurve = drawn([0, 0, "constant"], [0.1, 50, "constant"], [0.2, 50]);
    const changes = { ...short, speed: 0, speedCurve, oversampling: 8, pointTimeRandom: 1 };
    const starts = seeds.map((seed) => mono(changes, { seed }).findIndex(Boolean) / RATE);
    expect(spanOf(starts)).toEqual([near(0.056, 0.01), near(0.14, 0.01)]);
  });

  test("a duration, and another for each loop", () => {
    const changes = { ...short, duration: 0.3, durationRandom: 0.1 };
    const lengths = (loops) => seeds.map((seed) => mono(changes, { seed, loops }).length / RATE);
    expect(spanOf(lengths(1))).toEqual([near(0.22, 0.02), near(0.38, 0.02)]);
    expect(spanOf(lengths(16))).toEqual([near(4.4, 0.39), near(5.2, 0.39)]);
  });
});

describe("time", () => {
  test("is the duration for each loop, over the playback rate and the voice's pitch", () => {
    const samples = mono({ duration: 0.6, playbackRate: 3 }, { loops: 5, speed: 2 });
    expect(samples.length).toBe(0.5 * RATE);
    expect(centreOf(samples)).toEqual(near(4000, 100));
  });

  test("is told in advance", () => {
    const told = [];
    const during = (time, { source }) => told.push(Math.round(time * RATE) + source.framesLeft(1));
    mono({ duration: 0.25 }, { loops: 2, during });
    expect(spanOf(told)).toEqual([RATE / 2, RATE / 2]);
  });

  test("ends with the pass, after a Break at any moment", () => {
    for (const at of [0.3, 0.49]) {
      const during = (time, { source }) => time >= at && source.break();
      const samples = mono({ duration: 0.25 }, { loops: 0, during });
      expect(samples.length / RATE).toEqual(near(0.5, 0.0021));
      expect(samples.at(-1)).toEqual(near(0, peak(samples) / 90));
    }
  });
});

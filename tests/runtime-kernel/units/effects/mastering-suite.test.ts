import { describe, expect, test } from "vitest";
import { near } from "../../../support/air.ts";
import { band, cookbook, fromDecibels, impulse, magnitudeAt } from "../../../support/effect-rig.ts";
import { peakOf, rig, toDecibels, tone } from "../../../support/effect-rig.ts";

const RATE = 48_000;
const OFF = { eqOn: false, compressorOn: false, volumeOn: false, limiterOn: false };
const suite = (settings, channels = 1) =>
  rig("masteringSuite", { ...OFF, ...settings }, { channels, asCompiled: true });
const responseOf = (settings) => {
  const [samples] = suite(settings).run(RATE, impulse);
  return (hertz) => toDecibels(magnitudeAt(samples, hertz, RATE));
};
const levelOf = (samples) =>
  10 * Math.log10(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
/** A sine with this RMS, in dB. */
const sine = (level, hertz = 1000) => tone(hertz, RATE, Math.SQRT2 * fromDecibels(level));

test("with every module off it is left out, as it is with a flat EQ and volume", () => {
  expect(suite({}).known.neutral).toBe(true);
  expect(suite({ eqOn: true, volumeOn: true }).known.neutral).toBe(true);
  expect(suite({ volumeOn: true, volume2: -1 }).known.neutral).toBe(false);
});

describe("the EQ", () => {
  test.each([
    { type: "resonantLowPass", frequency: 22_000, q: 2 },
    { type: "resonantHighPass", frequency: 12, q: 0.7 },
    { type: "peaking", frequency: 900, gain: -20, q: 3 },
    { type: "highShelf", frequency: 4000, gain: 8 },
    { type: "lowShelf", frequency: 200, gain: -6 },
  ])("has a $type band", (shape) => {
    const response = responseOf({ eqOn: true, ...band("eq2", shape) });
    for (const hertz of [0.25, 0.7, 1, 1.05].map((ratio) => ratio * shape.frequency)) {
      expect(response(hertz)).toBeCloseTo(cookbook(shape, hertz, RATE), 1);
    }
  });

  test.each([
    ["onePoleLowPass", [-0.07, -3.01, -18.13]],
    ["onePoleHighPass", [-18.13, -3.01, -0.07]],
  ])("has a %s band", (type, levels) => {
    const response = responseOf({ eqOn: true, ...band("eq1", { type, frequency: 160 }) });
    expect([20, 160, 1280].map(response)).toEqual(levels.map((level) => near(level, 0.05)));
  });

  test("plays the bands that are on, up to its count", () => {
    const lift = (name, gain) => band(name, { type: "peaking", frequency: 1000, gain });
    const bands = { ...lift("eq1", 1), ...lift("eq2", 2), ...lift("eq5", 4), ...lift("eq6", 8) };
    expect(responseOf({ eqOn: true, ...bands, eq2On: false, eqCount: 5 })(1000)).toBeCloseTo(5, 2);
  });
});

describe("the compressor", () => {
  const single = { compressorOn: true, bandCount: 1, band1Threshold: -30, band1Ratio: 4 };
  const settled = (settings, signal, channels = 1) =>
    suite({ ...single, ...settings }, channels)
      .run(RATE / 2, signal)
      .map((samples) => levelOf(samples.subarray(-4800)));

  test.each([1, 2, 3, 4])("adds %i bands up flat", (bandCount) => {
    const response = responseOf({ compressorOn: true, bandCount });
    for (const hertz of [30, 150, 400, 1000, 2500, 6000, 15_000]) {
      expect(response(hertz)).toBeCloseTo(0, 2);
    }
  });

  test("gives each band its own gain, and half of each at a crossover", () => {
    const gains = { band1Gain: 6, band2Gain: -6, band3Gain: 18, band3On: false, band4Gain: 3 };
    const crossovers = { crossover1: 50, crossover2: 800, crossover3: 10_000 };
    const response = responseOf({ compressorOn: true, ...gains, ...crossovers });
    const meeting = toDecibels((fromDecibels(6) + fromDecibels(-6)) / 2);
    expect([10, 50, 200, 3000, 22_000].map(response)).toEqual(
      [6, meeting, -6, 0, 3].map((level) => near(level, 0.2)),
    );
  });

  test.each([
    [-40, {}, -40],
    [-10, {}, -25],
    [-10, { band1Gain: 5, band1Ratio: 2 }, -15],
    [-10, { band1On: false }, -10],
    // A knee of 16 dB starts at −38, and at its middle has cut (1 − 1/4) · 16/8.
    [-38, { band1Knee: 16 }, -38],
    [-30, { band1Knee: 16 }, -31.5],
    [-22, { band1Knee: 16 }, -28],
  ])("takes an RMS of %i dB, with %j, to %f", (level, settings, expected) => {
    expect(settled(settings, sine(level))).toEqual([near(expected, 0.05)]);
  });

  test("cuts only the band that is loud", () => {
    const [loud, quiet] = [sine(-10, 50), sine(-40, 5000)];
    const settings = {
      ...single,
      bandCount: 2,
      crossover1: 500,
      band2Threshold: -30,
      band2Ratio: 4,
    };
    const [samples] = suite(settings).run(RATE, (frame) => loud(frame) + quiet(frame));
    const levelAt = (hertz) =>
      toDecibels((magnitudeAt(samples.subarray(-4800), hertz, RATE) * Math.SQRT2) / 4800);
    expect([50, 5000].map(levelAt)).toEqual([near(-25, 0.3), near(-40, 0.05)]);
  });

  test("goes from 10% to 90% of a cut in its attack time, and back in its release time", () => {
    const { run } = suite({ ...single, band1Attack: 0.4, band1Release: 2 });
    const timeOf = (level, seconds, [first, second]) => {
      const [samples] = run(seconds * RATE, () => fromDecibels(level));
      const cuts = samples.map((sample) => level - toDecibels(sample));
      const passes = (cut) => cuts.findIndex((each) => each > cut === first < second);
      return (passes(second) - passes(first)) / RATE;
    };
    expect(timeOf(-10, 2, [1.5, 13.5])).toEqual(near(0.4, 0.02));
    expect(timeOf(-60, 3, [13.5, 1.5])).toEqual(near(2, 0.04));
  });

  test.each([
    [{ linkMode: "none", linkPairs: true }, 0],
    [{ linkMode: "all" }, 15],
    [{ linkMode: "partial", linkStrength: 40 }, 6],
    [{ linkMode: "partial", linkStrength: 40, linkPairs: true }, 15],
  ])("with %j, cuts a quiet side by %i dB", (link, cut) => {
    const signal = (frame, channel) => sine(channel ? -40 : -10)(frame);
    expect(settled(link, signal, 2)).toEqual([near(-25, 0.05), near(-40 - cut, 0.05)]);
  });
});

test("each speaker has its volume", () => {
  const volumes = { volume1: -1, volume2: 2, volume3: -3, volume4: -4, volume5: -5, volume12: 12 };
  const heard = suite({ volumeOn: true, ...volumes }, 6).run(1, () => 1);
  expect(heard.map(([x]) => toDecibels(x))).toEqual(
    [-1, 2, -3, 12, -4, -5].map((x) => near(x, 1e-4)),
  );
});

describe("the limiter", () => {
  const HALF = toDecibels(0.5);
  const limited = (settings, signal, channels = 1) =>
    suite({ limiterOn: true, limiterThreshold: HALF, ...settings }, channels).run(9600, signal);
  const burst = (size) => (frame) => (frame >= 1000 && frame < 2000 ? size : 0.25);

  test("when hard, cuts off at the threshold", () => {
    const wave = tone(100, RATE);
    const [samples] = limited({ limiterMode: "hard", limiterGain: 6 }, wave);
    const clipped = (frame) => Math.max(-0.5, Math.min(0.5, wave(frame)));
    expect(peakOf(samples.map((x, frame) => x - clipped(frame)))).toBeLessThan(1e-6);
  });

  test("when soft, comes down over its attack, never passes 0 dB, and lets go over its release", () => {
    const [samples] = limited({ limiterAttack: 2, limiterRelease: 0.1 }, burst(2));
    const left = Math.exp(-2.2);
    expect([999, 1000, 1095, 1999, 6799].map((frame) => samples[frame])).toEqual(
      [0.25, 1, 0.5 + 1.5 * left, 0.5, 0.25 * (1 - 0.75 * left)].map((x) => near(x, 1e-3)),
    );
  });

  test("when advanced, is 2.67 ms late, eases in before a peak, and adds its gain", () => {
    const [samples] = limited({ limiterMode: "advanced", limiterGain: -HALF }, burst(2));
    expect(samples.findIndex(Boolean)).toBe(128);
    expect([999, 1064, 1128, 2127, 3000].map((frame) => samples[frame])).toEqual(
      [0.5, 0.5 * (1 - 0.75 / 2), 1, 1, 0.5].map((x) => near(x, 3e-3)),
    );
  });

  test.each(["soft", "advanced"])(
    "when %s, holds any signal, and links on request",
    (limiterMode) => {
      const spiky = (frame, side) => (side ? 0.1 : 4 * ((Math.sin(frame) * 43758.5453) % 1) ** 9);
      const [left, apart] = limited({ limiterMode, limiterLink: false }, spiky, 2);
      const [, linked] = limited({ limiterMode, limiterRelease: 1 }, spiky, 2);
      expect(peakOf(left)).toBeCloseTo(0.5, 5);
      expect([apart[9000], linked[9000]]).toEqual([near(0.1, 1e-6), near(0.1 / 8, 2e-3)]);
    },
  );
});

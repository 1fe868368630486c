import { describe, expect, test } from "vitest";
import {
  FORMATS,
  fromDecibels,
  impulse,
  peakOf,
  rig,
  toDecibels,
  tone,
} from "../../../support/effect-rig.ts";

/** Seconds that `cuts` takes between 10% and 90% of `depth`, rising or falling. */
const transit = (cuts, depth, sampleRate) =>
  cuts.filter((cut) => cut > 0.1 * depth && cut < 0.9 * depth).length / sampleRate;
const cutsOf = (samples, level) => Array.from(samples, (sample) => level - toDecibels(sample));

describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
  const { sampleRate } = format;
  const settled = (name, settings, peak) => {
    const output = rig(name, settings, format).run(
      sampleRate / 5,
      tone(sampleRate / 48, sampleRate, peak),
    );
    return toDecibels(peakOf(output.at(-1).subarray(-480)));
  };
  const quick = { attack: 0.02, release: 0.02, outputGain: 2 };

  // Each row is a ratio, an input level and the output level, for a threshold of −20 dB.
  test.each([
    [4, -30, -30],
    [4, -20, -20],
    [4, -8, -17],
    [2, 0, -10],
    [50, 5, -19.5],
  ])("Compressor %d:1 takes %d dB RMS to %d", (ratio, input, output) => {
    const peak = settled(
      "compressor",
      { ...quick, threshold: -20, ratio },
      Math.SQRT2 * fromDecibels(input),
    );
    expect(Math.abs(peak - 3.01 - 2 - output)).toBeLessThan(0.05);
  });

  test.each([
    [3, -10, -10],
    [3, -25, -35],
    [1.5, -60, -80],
    [10, -26, -80],
  ])("Expander %d:1 takes %d dB RMS to %d", (ratio, input, output) => {
    const peak = settled(
      "expander",
      { ...quick, threshold: -20, ratio },
      Math.SQRT2 * fromDecibels(input),
    );
    expect(Math.abs(peak - 3.01 - 2 - output)).toBeLessThan(0.05);
  });

  test.each([
    [10, -21, -21],
    [10, 0, -18],
    [2, -10, -15],
    [50, 5, -19.5],
  ])("Peak Limiter %d:1 takes a peak of %d dB to %d", (ratio, input, output) => {
    const peak = settled(
      "peakLimiter",
      { threshold: -20, ratio, outputGain: 2 },
      fromDecibels(input),
    );
    expect(Math.abs(peak - 2 - output)).toBeLessThan(0.05);
  });

  test.each([
    { name: "compressor", open: -20, cut: -8, depth: 6 },
    { name: "expander", open: -20, cut: -26, depth: 6 },
  ])("the $name keeps its attack and release times", ({ name, open, cut, depth }) => {
    const unit = rig(name, { threshold: -20, ratio: 2, attack: 0.2, release: 0.4 }, format);
    const hold = (level) => cutsOf(unit.run(1.5 * sampleRate, () => fromDecibels(level))[0], level);
    hold(open);
    expect(transit(hold(cut), depth, sampleRate) / 0.2).toBeCloseTo(1, 1);
    expect(transit(hold(open), depth, sampleRate) / 0.4).toBeCloseTo(1, 1);
  });

  test.each([0.001, 0.01, 0.02])(
    "the limiter delays by exactly its look-ahead of %d s",
    (lookAhead) => {
      const frames = Math.round(lookAhead * sampleRate);
      for (const samples of rig("peakLimiter", { lookAhead }, format).run(4000, impulse)) {
        expect(samples[frames]).toBe(1);
        expect(samples.filter(Boolean)).toHaveLength(1);
      }
    },
  );

  test("the limiter ramps in ahead of a lone peak, catches it whole, and releases on time", () => {
    const ahead = sampleRate / 100;
    const limiter = rig("peakLimiter", { threshold: -20, ratio: 10, release: 0.2 }, format);
    const [samples] = limiter.run(sampleRate, (frame) => (frame === 3001 ? 1 : 0.01));
    const cuts = cutsOf(samples, -40);
    expect(cuts[3000]).toBeCloseTo(0, 4);
    expect(cuts[3001 + Math.floor(ahead / 2)]).toBeCloseTo(9, 1);
    expect(toDecibels(samples[3001 + ahead])).toBeCloseTo(-18, 3);
    expect(transit(cuts.slice(3002 + ahead), 18, sampleRate) / 0.2).toBeCloseTo(1, 1);
  });
});

test.each([
  // Linked, the mean power of 0 dB and −40 dB is −3.01 dB.
  ["compressor", true, -8.495, -48.495],
  ["compressor", false, -10, -40],
  ["peakLimiter", true, -10, -50],
  ["peakLimiter", false, -10, -40],
])("%s with channel link %s", (name, channelLink, loud, quiet) => {
  const unit = rig(name, { threshold: -20, ratio: 2, channelLink }, { channels: 2 });
  const [left, right] = unit.run(48000, (_, channel) => (channel ? 1 : 0.01));
  expect(toDecibels(right.at(-1))).toBeCloseTo(loud, 2);
  expect(toDecibels(left.at(-1))).toBeCloseTo(quiet, 2);
});

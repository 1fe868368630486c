import { describe, expect, test } from "vitest";
import { onBothLoops } from "../../../support/both-loops.ts";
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

onBothLoops(() => {
  describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
    const { sampleRate } = format;
    const settled = (name, settings, peak) => {
      const output = rig(name, settings, format).run(
        sampleRate / 2,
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
      const unit = rig(name, { threshold: -20, ratio: 2, attack: 0.4, release: 0.8 }, format);
      const hold = (level) => cutsOf(unit.run(3 * sampleRate, () => fromDecibels(level))[0], level);
      hold(open);
      expect(transit(hold(cut), depth, sampleRate) / 0.4).toBeCloseTo(1, 1);
      expect(transit(hold(open), depth, sampleRate) / 0.8).toBeCloseTo(1, 1);
    });

    test.each([0.001, 0.01, 0.02])(
      "the limiter delays by exactly its look-ahead of %d s",
      (lookAhead) => {
        const frames = Math.floor(lookAhead * sampleRate);
        for (const samples of rig("peakLimiter", { lookAhead }, format).run(4000, impulse)) {
          expect(samples[frames]).toBe(1);
          expect(samples.filter(Boolean)).toHaveLength(1);
        }
      },
    );

    test("the Compressor's level is a mean square with a time constant of 23 ms", () => {
      const settings = { threshold: -40, ratio: 2, attack: 0, release: 0 };
      const [samples] = rig("compressor", settings, format).run(sampleRate / 10, () => 1);
      for (const frame of [100, 1000, 4000]) {
        const level = 10 * Math.log10(1 - Math.exp(-(frame + 1) / (0.023 * sampleRate)));
        expect(toDecibels(samples[frame])).toBeCloseTo(-(level + 40) / 2, 3);
      }
    });

    test("the limiter attacks in half its look-ahead, holds for all of it, and releases on time", () => {
      const ahead = sampleRate / 100;
      const limiter = rig("peakLimiter", { threshold: -20, ratio: 10, release: 0.2 }, format);
      const [samples] = limiter.run(sampleRate, (frame) => (frame === 3001 ? 1 : 0.01));
      const cuts = cutsOf(samples, -40);
      expect(cuts[3000]).toBeCloseTo(0, 4);
      for (const frames of [1, 100, ahead]) {
        expect(cuts[3000 + frames]).toBeCloseTo(18 * (1 - Math.exp((-4.4 * frames) / ahead)), 3);
      }
      expect(toDecibels(samples[3001 + ahead])).toBeCloseTo(-17.78, 1);
      expect(transit(cuts.slice(3002 + ahead), 18, sampleRate) / 0.2).toBeCloseTo(1, 1);
    });

    test("a lesser peak that came during the limiter's hold is then held as long again", () => {
      const ahead = sampleRate / 100;
      const limiter = rig("peakLimiter", { threshold: -40, ratio: 2, release: 0.001 }, format);
      const [samples] = limiter.run(4000, (frame) => ({ 1000: 1, 1010: 0.1 })[frame] ?? 0.001);
      const cuts = cutsOf(samples, -60);
      expect(cuts[1000 + 2 * ahead - 1]).toBeCloseTo(10, 3);
      expect(cuts[1000 + 2 * ahead + ahead / 3]).toBeLessThan(0.01);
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
});

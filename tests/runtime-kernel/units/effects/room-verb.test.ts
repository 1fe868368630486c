import { describe, expect, test } from "vitest";
import { entryDelays, lineLengths } from "../../../../runtime-kernel/units/dsp/room-lengths.ts";
import { onBothLoops } from "../../../support/both-loops.ts";
import {
  bandPower,
  correlation,
  decayTime,
  decibels,
  energy,
  largestError,
  spectrum,
} from "../../../support/measure.ts";
import { FORMATS, start } from "../../../support/plugin-player.ts";

const EARLY = { reverbLevel: -96.3, earlyLevel: 0 };
const LATE = { earlyOn: false, reverbLevel: 0, preDelay: 0 };
/** A room whose response was recovered from Wwise's output. */
const SPACE = { decayTime: 5.8, hfDamping: 7.05, quality: 6, density: 100, roomShape: 81 };
/** With no diffusion, the four all-pass filters only delay. */
const UNDIFFUSED = 733 + 499 + 313 + 211;

/** The answer to an impulse in the first channel. */
function respond(settings, seconds, { sampleRate = 48000, channels = 2 } = {}) {
  const input = [[1], [0]].slice(0, channels);
  return start("roomVerb", settings, { input, sampleRate }).run(seconds * sampleRate);
}

const firstSound = (samples) => samples.findIndex((sample) => Math.abs(sample) > 1e-9);

onBothLoops(() => {
  describe("the lengths found in Wwise's output", () => {
    test("of a large room", () => {
      expect(lineLengths(48000, 6, 1, 0.81)).toEqual([
        [1637, 2027, 2441, 2897],
        [1693, 2111, 2549, 2927],
        [1753, 2179, 2591, 2999],
        [1823, 2237, 2683, 3083],
        [1889, 2333, 2749, 3137],
        [1987, 2381, 2833, 3251],
      ]);
      expect(entryDelays(48000, 6)).toEqual([807, 1900, 2825, 3729, 4535, 5482]);
    });

    test("of a room with squares and repeats among its primes", () => {
      expect(lineLengths(48000, 12, 0.27, 1).slice(0, 8)).toEqual([
        [757, 841, 941, 1033],
        [761, 857, 953, 1039],
        [769, 859, 961, 1049],
        [773, 877, 967, 1087],
        [787, 881, 977, 1091],
        [797, 907, 983, 1087],
        [809, 911, 991, 1091],
        [811, 907, 997, 1097],
      ]);
      expect(entryDelays(48000, 12).slice(-3)).toEqual([4850, 5346, 5813]);
    });
  });

  describe("the late part", () => {
    test("has the first echoes of Wwise's, on each side", () => {
      const [left, right] = respond({ ...LATE, ...SPACE, diffusion: 53 }, 0.11);
      // Recovered for an impulse in both channels, with noise of about 0.003.
      const found = [
        [left, { 2655: 0.01, 2968: 0.105, 2969: 0.053, 3358: -0.079, 3467: 0.107, 3772: 0.054 }],
        [right, { 2968: 0, 4117: 0.102, 4535: -0.075, 4616: 0.1, 4850: 0.106 }],
      ];
      for (const [side, echoes] of found) {
        for (const [frame, gain] of Object.entries(echoes)) {
          expect(Math.abs(2 * side[frame] - gain), frame).toBeLessThan(0.005);
        }
      }
    });

    test("feeds each line to the one before it, less half of all four", () => {
      const [left] = respond({ ...LATE, ...SPACE, hfDamping: 1, diffusion: 0 }, 0.15);
      const echo = (...lines) => {
        const frames = lines.reduce((sum, length) => sum + length);
        const at = UNDIFFUSED + 807 + frames;
        return ((left[at] - left[at - 1]) * Math.sqrt(12)) / 10 ** ((-3 * frames) / (5.8 * 48000));
      };
      expect(echo(1637)).toBeCloseTo(1, 2);
      expect(echo(2027)).toBeCloseTo(-1, 2);
      expect(echo(1637, 1637)).toBeCloseTo(-0.5, 2);
      expect(echo(1637, 2027)).toBeCloseTo(1, 2);
    });

    test.each([
      [3, 4, (Math.log(1000) * 1637 * 15) / (4 * 3 * 48000)],
      [3, 0.5, (Math.log(1000) * 1637 * -0.75) / (4 * 3 * 48000)],
      [0.5, 10, (0.999 * 1637) / 2897],
    ])("damps a line by its length at %f s and a damping of %f", (decayTime, hfDamping, pole) => {
      const [left] = respond({ ...LATE, ...SPACE, decayTime, hfDamping, diffusion: 0 }, 0.1);
      const at = firstSound(left);
      const dcBlocker = (2 * Math.PI * 40) / 48000;
      expect(left[at + 1] / left[at] + dcBlocker).toBeCloseTo(pole, 4);
    });

    test.each(FORMATS)("decays in its time at $sampleRate Hz, $channels channels", (format) => {
      for (const side of respond({ ...LATE, decayTime: 1, hfDamping: 2 }, 1.3, format)) {
        expect(Math.abs(decayTime(side, format.sampleRate, 100, 1500) - 1)).toBeLessThan(0.1);
      }
    });

    test("damps the audible band above 48 kHz as it does there", () => {
      const [low, high] = [48000, 96000].map((sampleRate) => {
        const [left] = respond({ ...LATE, decayTime: 2, hfDamping: 4 }, 1.5, { sampleRate });
        return decayTime(left, sampleRate, 4000, 6000);
      });
      expect(low).toBeLessThan(1.5);
      expect(Math.abs(high / low - 1)).toBeLessThan(0.1);
    });

    test.each([
      { quality: 2, density: 80 },
      { quality: 16, density: 80 },
      { quality: 8, density: 0 },
      { quality: 8, density: 30, roomShape: 40, diffusion: 0 },
    ])("grows with the decay time over the mean line, with %j", (room) => {
      const [left, right] = respond({ ...LATE, ...room, decayTime: 2, hfDamping: 1 }, 2);
      const passes = 2 / (Math.log(1e6) * (0.008 + 0.00042 * room.density));
      for (const side of [left, right]) {
        expect(Math.abs(decibels(energy(side) / passes))).toBeLessThan(1.5);
      }
      expect(Math.abs(correlation(left, right))).toBeLessThan(0.1);
    });

    test("brings in one all-pass filter for each quarter of the diffusion", () => {
      const onset = (diffusion, sampleRate = 48000) =>
        firstSound(respond({ ...LATE, diffusion }, 0.12, { sampleRate })[0]);
      const steps = (rate) =>
        [0, 25, 50, 75].map((from) => onset(from, rate) - onset(from + 25, rate));
      expect(steps(48000)).toEqual([733, 499, 313, 211]);
      expect(steps(44100)).toEqual([673, 457, 293, 193]);
    });
  });

  describe("the early reflections", () => {
    test("are where Wwise has them, in mono at 44.1 kHz", () => {
      const room = { ...EARLY, earlyPattern: 29, roomSize: 93 };
      const [mono] = respond(room, 0.1, { sampleRate: 44100, channels: 1 });
      expect(firstSound(mono)).toBe(2384);
      // Recovered from Vorbis, which loses about 6% of each.
      for (const [frame, gain] of [
        [2508, 0.391],
        [2760, -0.158],
        [2888, 0.115],
        [3936, 0.166],
      ]) {
        expect(mono[frame] * 0.94).toBeCloseTo(gain, 1.5);
      }
    });

    test("have 31 patterns, each with half the input's energy on each of two unlike sides", () => {
      const patterns = Array.from({ length: 31 }, (_, earlyPattern) =>
        respond({ ...EARLY, earlyPattern, roomSize: 100 }, 0.35),
      );
      for (const [left, right] of patterns) {
        for (const side of [left, right])
          expect(Math.abs(decibels(2 * energy(side)))).toBeLessThan(1);
        expect(Math.abs(correlation(left, right))).toBeLessThan(0.5);
      }
      expect(
        new Set(patterns.map(([left]) => left.findLastIndex(Boolean) + left[firstSound(left)]))
          .size,
      ).toBe(31);
    });

    test("scale with the room", () => {
      const last = (roomSize) => respond({ ...EARLY, roomSize }, 0.25)[0].findLastIndex(Boolean);
      expect(last(100) / last(0)).toBeCloseTo(2, 2);
      expect(last(-100) / last(0)).toBeCloseTo(0.5, 2);
    });

    test("ignore the pre-delay", () => {
      const onset = (part, preDelay) => firstSound(respond({ ...part, preDelay }, 0.35)[0]);
      expect(onset(LATE, 200) - onset(LATE, 0)).toBe(9600);
      expect(onset(EARLY, 200)).toBe(onset(EARLY, 0));
    });
  });

  test("is fed the sum of the channels, and in mono gives the sum of its sides", () => {
    const [left, right] = respond({}, 0.3);
    const [both] = start("roomVerb", {}, { input: [[1], [1]] }).run(14_400);
    const [mono] = respond({}, 0.3, { channels: 1 });
    expect(largestError(both, (frame) => 2 * left[frame])).toBeLessThan(1e-6);
    expect(largestError(mono, (frame) => left[frame] + right[frame])).toBeLessThan(1e-6);
  });

  test.each([
    [0, 1],
    [120, 0.77],
    [140, 0.67],
    [180, 0],
  ])("has sides as alike as Wwise's at a width of %i°", (stereoWidth, expected) => {
    const [left, right] = respond({ ...LATE, hfDamping: 1, stereoWidth }, 1);
    expect(Math.abs(correlation(left, right) - expected)).toBeLessThan(0.03);
  });

  test("takes no notice of the front level, as there are no rear channels", () => {
    const play = (frontLevel) =>
      start("roomVerb", { ...LATE, frontLevel }, { input: [[1]], keepAll: true }).run(9600)[0];
    const full = play(0);
    expect(largestError(play(-20), (frame) => full[frame])).toBe(0);
  });

  test.each([
    ["off", 0, 0],
    ["early", -12, 0],
    ["reverb", 0, -12],
    ["both", -12, -12],
  ])("filters the parts that position %s names", (filter3Position, earlyChange, lateChange) => {
    const tone = { filter3Position, filter3Gain: -12, filter3Frequency: 1000 };
    const highs = (settings) => bandPower(spectrum(respond(settings, 0.2)[0]), 48000, 8000, 16000);
    const change = (part) =>
      decibels(highs({ ...part, ...tone, toneOn: true }) / highs({ ...part, ...tone }));
    expect(change(EARLY)).toBeCloseTo(earlyChange, 0);
    expect(change(LATE)).toBeCloseTo(lateChange, 0);
  });

  test("has a tail of the decay time plus the pre-delay", () => {
    const { unit, known } = start("roomVerb", { decayTime: 1.3, preDelay: 18, hfDamping: 0.5 });
    expect(unit.tail()).toBe(63_264);
    expect(known.seconds).toBeCloseTo(1.318, 3);
  });

  test.each([0, 1])("dies away at the ends of its ranges, with a room shape of %i", (shape) => {
    for (const hfDamping of [0.5, 10]) {
      for (const density of [0, 100]) {
        const room = { ...LATE, decayTime: 0.2, hfDamping, density, roomShape: 100 * shape };
        const [left] = respond(room, 2, { sampleRate: 16_000 });
        expect(decibels(energy(left.subarray(24_000)))).toBeLessThan(-80);
      }
    }
  });
});

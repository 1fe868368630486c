import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { band, defaultsOf, peakOf, rig, riggedEffects, tone } from "../../../support/effect-rig.ts";

/** Settings under which every part of an effect is at work. */
const BUSY = {
  gain: { gain: -3 },
  parametricEq: band("band1", { type: "peaking", frequency: 300, gain: 6 }),
  compressor: { threshold: -30, ratio: 4, attack: 0.01 },
  expander: { threshold: -10, attack: 0.01, release: 0.02 },
  peakLimiter: { threshold: -20 },
  masteringSuite: { eq1Gain: 3, band1Threshold: -30, band1Ratio: 2, limiterMode: "advanced" },
  delay: { time: 0.013, feedback: 40 },
  stereoDelay: {
    leftTime: 0.031,
    rightTime: 0.043,
    feedbackOn: true,
    crossfeedOn: true,
    filterType: "peaking",
    filterGain: 6,
    filterFrequency: 300,
  },
  flanger: { feedback: 0.4, waveform: "triangle", phaseSpread: 90 },
  tremolo: { waveform: "triangle", frequency: 3, phaseSpread: 90 },
  guitarDistortion: {
    type: "fuzz",
    drive: 10,
    wetDryMix: 70,
    ...band("pre1", { type: "peaking", frequency: 300, gain: 6 }),
    ...band("post1", { type: "peaking", frequency: 300, gain: -6 }),
  },
};

/** What may be left after a tail, against the loudest sample. Wwise ends these sooner than −80 dB. */
const LEFT_OVER = {
  delay: 2e-3,
  // At −48 dB of feedback, the tail is 1¼ trips, and ends before the second repeat.
  stereoDelay: 4e-3,
  flanger: Infinity,
  // It has no tail, and a low resonance can still be rising when its input ends.
  parametricEq: Infinity,
  masteringSuite: Infinity,
};

const extremes = (field) =>
  field.choices ?? ("min" in field ? [field.min, field.max] : [false, true]);
const noise = (frame, channel) => (Math.sin(frame * 12.9898 + channel) * 43758.5453) % 1;
const hum = (frame, channel) => tone(110, 48000, channel ? 0.2 : 0.4)(frame + 40);

/** The sharpest bend in a wave: a jump shows at its full size, and a low tone hardly at all. */
function roughness(samples) {
  return peakOf(samples.subarray(2).map((x, i) => x - 2 * samples[i + 1] + samples[i]));
}

/** Every corner where there are few, and otherwise a fixed sample of them. */
function corners(fields) {
  const entries = Object.entries(fields).map(([key, field]) => [key, extremes(field)]);
  if (entries.reduce((count, [, values]) => count * values.length, 1) <= 64) {
    return entries.reduce(
      (all, [key, values]) =>
        all.flatMap((rest) => values.map((value) => ({ ...rest, [key]: value }))),
      [{}],
    );
  }
  const choices = entries.map(([key, values]) => [key, fc.constantFrom(...values)]);
  return fc.sample(fc.record(Object.fromEntries(choices)), {
    seed: 1,
    numRuns: 96,
    unbiased: true,
  });
}

describe.each(riggedEffects)("$label", ({ name, fields }) => {
  const stereo = { channels: 2 };

  test("gives the same samples however blocks are cut, while settings glide", () => {
    const render = (blockLength) => {
      const { run, set } = rig(name, BUSY[name], stereo);
      run(3000, noise, blockLength);
      set(defaultsOf(name));
      return run(9000, noise, blockLength);
    };
    let count = 0;
    const whole = render(() => 128);
    render(() => (count++ % 128) + 1).forEach((samples, channel) => {
      expect(peakOf(samples.map((x, i) => x - whole[channel][i]))).toBeLessThan(1e-6);
    });
  });

  test("stays finite at the corners of its ranges, and ends when it says", () => {
    const rates = [8000, 8000, 44100, 8000, 48000, 8000, 96000];
    for (const [index, settings] of [{ ...BUSY[name] }, ...corners(fields)].entries()) {
      const sampleRate = rates[index % rates.length];
      const channels = 1 + (index % 2);
      const { run, effect, known } = rig(name, settings, {
        sampleRate,
        channels,
        asCompiled: true,
      });
      const about = JSON.stringify({ sampleRate, channels, ...known.settings });
      const loudest = Math.max(
        1,
        ...run(2000, (frame, channel) => 0.5 + noise(frame, channel) / 2).map(peakOf),
      );
      const tail = effect.tail();
      expect.soft(tail === Infinity, about).toBe(known.seconds === null);
      expect.soft(tail / sampleRate, about).toBeLessThanOrEqual(known.seconds ?? Infinity);
      // Tails too long to render are only checked for staying finite.
      const ends = tail < 400_000;
      const ringing = Math.max(loudest, ...run(ends ? tail : 20_000, () => 0).map(peakOf));
      expect.soft(ringing, about).toBeLessThan(Infinity);
      if (ends) {
        const rest = Math.max(...run(Math.min(tail, 2 * sampleRate) + 500, () => 0).map(peakOf));
        expect.soft(rest / ringing, about).toBeLessThan(LEFT_OVER[name] ?? 1e-4);
      }
    }
  });

  test("falls to exact silence, so that nothing is left to turn denormal", () => {
    const { run } = rig(name, BUSY[name], { sampleRate: 8000 });
    run(500, noise);
    expect(peakOf(run(40_000, () => 0)[0].subarray(-1000))).toBe(0);
  });
});

describe.each(riggedEffects.filter(({ fixed }) => !fixed))("$label, driven", ({ name, fields }) => {
  const stereo = { channels: 2 };

  test("takes any jump of any setting without a click", () => {
    // Bands after the first run the same code.
    for (const [key, field] of Object.entries(fields).filter(([each]) => !/[2-8]/.test(each))) {
      for (const value of extremes(field)) {
        const { run, set } = rig(name, BUSY[name], stereo);
        const before = run(4900, hum);
        set({ [key]: value });
        const after = run(1500, hum);
        const steady = rig(name, { ...BUSY[name], [key]: value }, stereo).run(6400, hum);
        for (const channel of [0, 1]) {
          const joined = Float32Array.of(...before[channel].subarray(-2), ...after[channel]);
          // What either setting sounds like when left alone is no click.
          const own = Math.max(
            ...[before, steady].map((each) => roughness(each[channel].subarray(4000))),
          );
          const size = Math.max(peakOf(joined), peakOf(before[channel].subarray(4000)));
          expect
            .soft(roughness(joined), `${key} to ${value}`)
            .toBeLessThanOrEqual(2 * own + 0.02 * size);
        }
      }
    }
  });

  test("clamps numbers, and takes choices and switches as numbers", () => {
    for (const [key, field] of Object.entries(fields).filter(([each]) => !/[2-8]/.test(each))) {
      const values = extremes(field);
      const [low, high] = "min" in field ? values : [0, values.length - 1];
      for (const [driven, meant] of [
        [low - 1e5, values[0]],
        [high + 1e5, values.at(-1)],
      ]) {
        const [actual, expected] = [driven, meant].map((value) => {
          const { run, set } = rig(name, BUSY[name]);
          set({ [key]: value });
          return run(3000, noise)[0];
        });
        expect(peakOf(actual.map((x, i) => x - expected[i])), `${key} at ${driven}`).toBe(0);
      }
    }
  });
});

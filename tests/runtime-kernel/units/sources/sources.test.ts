import { describe, expect, test } from "vitest";
import {
  bandPower,
  cents,
  decibels,
  largestError,
  peak,
  pitchOf,
  roughness,
  spectrum,
} from "../../../support/measure.ts";
import { cornersOf, fieldsOf, RATES, start, unevenBlocks } from "../../../support/plugin-player.ts";

const play = (name, settings, options = {}, length = 100_000) =>
  start(name, settings, options).run(length)[0];
const level = (power, hertz) => decibels(bandPower(power, 48000, hertz - 15, hertz + 15));

/** The power that is at no harmonic of `hertz`, in dB below the whole. */
function aliasing(samples, sampleRate, hertz) {
  const power = spectrum(samples.subarray(100));
  const spacing = (hertz * 2 * power.length) / sampleRate;
  const stray = power.filter((_, bin) => Math.abs(bin - spacing * Math.round(bin / spacing)) > 5);
  return decibels(stray.reduce((sum, x) => sum + x) / power.reduce((sum, x) => sum + x));
}

/** How power at one frequency changes with each octave, in dB. */
function slope(samples) {
  const power = spectrum(samples);
  return decibels(bandPower(power, 48000, 3200, 6400) / 16 / bandPower(power, 48000, 200, 400)) / 4;
}

describe("silence", () => {
  test.each(RATES)("lasts its time for each loop at %i Hz, whatever the pitch", (sampleRate) => {
    const output = play(
      "silence",
      { duration: 0.25 },
      { sampleRate, loops: 3, speed: 2, blocks: unevenBlocks() },
    );
    expect([output.length, peak(output)]).toEqual([sampleRate * 0.75, 0]);
  });

  test("draws its length from its range, and never ends when looped for good", () => {
    const settings = { duration: 1, randomMin: -2, randomMax: 1 };
    const length = (draw) => play("silence", settings, { context: { random: () => draw } }).length;
    expect([0, 0.5, 1].map(length)).toEqual([48, 24_000, 96_000]);
    expect(start("silence", settings).known.seconds).toBe(2);
    expect(play("silence", { duration: 0.001 }, { loops: 0 }).length).toBe(100_000);
  });
});

describe.each([
  ["sine", { frequency: 440 }],
  ["toneGenerator", { startFrequency: 440 }],
])("%s", (name, tuning) => {
  test.each(RATES)("is a sine that follows pitch and loops at %i Hz", (sampleRate) => {
    const output = play(
      name,
      { ...tuning, gain: -20, duration: 0.2 },
      { sampleRate, loops: 3, speed: 1.5 },
    );
    expect(output.length).toBe(sampleRate * 0.4);
    expect(
      largestError(output, (i) => 0.1 * Math.sin((2 * Math.PI * 660 * i) / sampleRate)),
    ).toBeLessThan(1e-6);
  });

  test("is silent above Nyquist", () => {
    expect(peak(play(name, tuning, { sampleRate: 8000, speed: 10 }))).toBe(0);
  });
});

describe("toneGenerator", () => {
  test.each([
    ["triangle", (n) => (n % 2 ? 8 / (Math.PI * n) ** 2 : 0)],
    ["square", (n) => (n % 2 ? 4 / (Math.PI * n) : 0)],
    ["saw", (n) => 2 / (Math.PI * n)],
  ])("has the harmonics of a %s, and no aliases", (waveform, amplitude) => {
    const unit = level(spectrum(play("toneGenerator", {})), 1000);
    const power = spectrum(play("toneGenerator", { waveform }));
    for (const n of [1, 2, 3, 4, 9, 15]) {
      expect(10 ** ((level(power, n * 1000) - unit) / 20)).toBeCloseTo(amplitude(n), 3);
    }
    for (const sampleRate of RATES) {
      for (const startFrequency of [221, 3001, 11_113]) {
        const output = play("toneGenerator", { waveform, startFrequency }, { sampleRate }, 16_500);
        expect(aliasing(output, sampleRate, startFrequency)).toBeLessThan(-75);
      }
    }
  });

  test.each([
    ["linear", 2500],
    ["logarithmic", 2000],
  ])("is halfway through a %s sweep at %i Hz", (sweepType, hertz) => {
    const output = play("toneGenerator", { sweep: true, sweepType, stopFrequency: 4000 });
    expect(Math.abs(cents(pitchOf(output.subarray(23_488, 24_512), 48000) / hertz))).toBeLessThan(
      5,
    );
  });

  test("adds a random offset to its frequency", () => {
    const output = play(
      "toneGenerator",
      { startRandomMin: -200, startRandomMax: 600 },
      { context: { random: () => 0.75 } },
    );
    expect(pitchOf(output, 48000)).toBeCloseTo(1400, 0);
  });

  test("follows its envelope, which is silent when all zero", () => {
    const times = { attack: 0.1, decay: 0.2, sustainTime: 0.3, release: 0.4 };
    // At a quarter of the rate, every fourth frame is a crest.
    const player = start("toneGenerator", {
      mode: "envelope",
      ...times,
      sustainLevel: -20,
      gain: 0,
      startFrequency: 12_000,
    });
    const [output] = player.run(100_000);
    expect([output.length, player.known.seconds]).toEqual([48_000, expect.closeTo(1)]);
    const levels = [0.05, 0.1, 0.2, 0.45, 0.8].map((time) => output[Math.round(time * 48000) + 1]);
    expect(levels).toEqual([0.5, 1, 0.55, 0.1, 0.05].map((x) => expect.closeTo(x, 3)));
    expect(play("toneGenerator", { mode: "envelope", sustainTime: 0 }, { loops: 0 }).length).toBe(
      0,
    );
  });

  test.each([
    ["whiteNoise", 0],
    ["pinkNoise", -3],
  ])("makes %s", (waveform, expected) => {
    const output = play("toneGenerator", { waveform, gain: 0, duration: 2 });
    expect(slope(output)).toBeCloseTo(expected, 0);
    expect(Math.abs(peak(output) - 1)).toBeLessThan(0.3);
  });
});

describe("synthOne", () => {
  const synth = (settings, options) => play("synthOne", settings, options, 33_000);

  test.each(RATES)("is tuned by its base, transposition and pitch at %i Hz", (sampleRate) => {
    for (const oversampling of [false, true]) {
      const settings = { oversampling, osc1Waveform: "saw", osc1Transpose: 700, osc2Level: -96 };
      const output = synth(settings, { sampleRate, speed: 2 });
      const hertz = 2000 * 2 ** (7 / 12);
      expect(Math.abs(cents(pitchOf(output, sampleRate) / hertz))).toBeLessThan(1);
      expect(aliasing(output, sampleRate, hertz)).toBeLessThan(-75);
    }
  });

  test("adds its oscillators at their levels", () => {
    expect(peak(synth({ outputLevel: -20 }).subarray(100))).toBeCloseTo(0.1 * 2 * 0.5012, 3);
    expect(peak(synth({ osc2Invert: true }))).toBe(0);
  });

  test("makes sum and difference tones in ring mode, and oversamples away their aliases", () => {
    const power = spectrum(synth({ operation: "ring", osc2Transpose: 2400 }));
    expect(level(power, 3000)).toBeCloseTo(level(power, 5000), 1);
    expect(level(power, 3000) - level(power, 1000)).toBeGreaterThan(80);
    const saws = {
      operation: "ring",
      osc1Waveform: "saw",
      osc2Waveform: "saw",
      baseFrequency: 3011,
    };
    expect(aliasing(synth(saws), 48000, 3011)).toBeLessThan(-70);
    expect(aliasing(synth({ ...saws, oversampling: false }), 48000, 3011)).toBeGreaterThan(-50);
  });

  test("has the Bessel sidebands of FM", () => {
    // A swing of 500 Hz at 500 Hz is an index of 1: J0 = 0.7652, J1 = 0.4401.
    const power = spectrum(
      synth({ baseFrequency: 4000, osc2Transpose: -3600, osc2Level: -96, fmAmount: 6.25 }),
    );
    expect(level(power, 4500) - level(power, 4000)).toBeCloseTo(
      20 * Math.log10(0.4401 / 0.7652),
      1,
    );
  });

  test("is high for the share of a square wave that PWM gives", () => {
    const output = synth({
      baseFrequency: 96,
      osc1Waveform: "square",
      osc1Pwm: 20,
      osc2Level: -96,
    });
    expect(output.filter((x) => x > 0).length / output.length).toBeCloseTo(0.2, 2);
  });

  test.each([
    ["white", 0],
    ["pink", -3],
    ["red", -6],
    ["purple", 6],
  ])("adds %s noise", (noiseColor, expected) => {
    expect(slope(synth({ noiseColor, noiseLevel: 0, osc1Level: -96, osc2Level: -96 }))).toBeCloseTo(
      expected,
      0,
    );
  });
});

describe("audioInput", () => {
  const ramp = new Float32Array(128).map((_, i) => i);
  const hear = (channels) =>
    start(
      "audioInput",
      { gain: -20 },
      { context: { input: () => ({ channels, offset: 100 }) } },
    ).run(28);

  test("plays the input from the present frame on, with mono 3 dB down on each side", () => {
    const [left, right] = hear([ramp, ramp.map((x) => -x)]);
    expect([left[0], right[27]]).toEqual([expect.closeTo(10), expect.closeTo(-12.7)]);
    expect(hear([ramp]).map((side) => side[0])).toEqual([
      expect.closeTo(7.07),
      expect.closeTo(7.07),
    ]);
  });

  test("is silent and endless with nothing connected", () => {
    const output = play("audioInput", {});
    expect([output.length, peak(output), peak(hear([])[0])]).toEqual([100_000, 0, 0]);
  });
});

describe.each([
  ["sine", { frequency: 100 }],
  ["toneGenerator", { startFrequency: 100, stopFrequency: 120, sweep: true }],
  ["synthOne", { baseFrequency: 100, osc2Transpose: 500 }],
])("%s", (name, low) => {
  test("gives the same samples for any block length", () => {
    expect(play(name, low, { blocks: unevenBlocks() }, 9000)).toEqual(play(name, low, {}, 9000));
  });

  test("changes its settings without a step", () => {
    for (const [key, field] of Object.entries(fieldsOf(name))) {
      // Noise is rough in itself, and a shorter duration just ends it.
      if (key === "noiseLevel" || key === "duration") continue;
      const player = start(name, low, { keepAll: true });
      const [before] = player.run(1100);
      const moved = { Hz: 300, cents: 1200, dB: -30 }[field.unit] ?? (key === "fmAmount" ? 100 : 1);
      player.set({ [key]: moved });
      expect(
        roughness(Float32Array.of(...before.subarray(100), ...player.run(2000)[0])),
        key,
      ).toBeLessThan(0.03);
    }
  });

  test("stays finite at the corners of its ranges, and ends when the compiler says", () => {
    cornersOf(name, 30).forEach((corner, index) => {
      const sampleRate = index % 2 ? 8000 : 96000;
      const player = start(name, corner, { sampleRate, speed: index % 3 ? 1 : 16 });
      const [output] = player.run(2000);
      expect(peak(output)).toBeLessThan(1e4);
      expect(output.length).toBeLessThanOrEqual(
        (player.known.seconds ?? Infinity) * sampleRate + 1,
      );
    });
  });
});

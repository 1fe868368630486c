import { expect, test } from "vitest";
import { interpretPlugin } from "../../../compiler/effects/index.ts";

const f = (...values) => [...new Uint8Array(Float32Array.from(values).buffer)];
const u = (...values) => [...new Uint8Array(Int32Array.from(values).buffer)];

function read(pluginType, ...parts) {
  const block = Uint8Array.from(parts.flat());
  return interpretPlugin({ pluginType, block, controls: { rtpcs: [], states: [] }, baseValues: [] })
    .known;
}

test("Matrix Reverb has custom delays only when their count fits", () => {
  const matrix = (count, mode, ...delays) =>
    read(0x730003, f(2, 3), u(count), f(-6, -30, 0.1), 1, u(mode), f(...delays));
  expect(matrix(4, 1, 5, 7.1, 11, 13).settings).toEqual({
    reverbTime: 2,
    hfRatio: 3,
    delayCount: 4,
    dryLevel: -6,
    wetLevel: -30,
    preDelay: 0.1,
    delays: [5, 7.1, 11, 13],
  });
  expect(matrix(8, 0).settings).not.toHaveProperty("delays");
  expect([matrix(8, 1, 5, 7), matrix(4, 0, 5), matrix(2 ** 30, 1)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a reverb that is only dry is neutral", () => {
  const neutral = (dry, wet) => read(0x730003, f(2, 3), u(8), f(dry, wet, 0), 1, u(0)).neutral;
  expect([neutral(0, -96.3), neutral(-1, -96.3), neutral(0, -60)]).toEqual([true, false, false]);
});

test("Convolution Reverb has four layouts", () => {
  const convolution = (spread, ...end) =>
    read(0x7f0003, f(20, 0, 90, 0, -96.3), spread, f(-1, 0, 0, -96.3, -3, 4), u(1), ...end)
      .settings;
  const expected = {
    preDelay: 20,
    outputSpread: 90,
    frontLevel: -1,
    dryLevel: -3,
    wetLevel: 4,
    mode: "filter",
  };
  expect(convolution([])).toEqual({ ...expected, inputSpread: 0 });
  for (const end of [[], [f(-60)], [f(-60), 2]]) {
    expect(convolution(f(45), ...end)).toEqual({ ...expected, inputSpread: 45 });
  }
});

test("Harmonizer leaves out a voice that is off", () => {
  const voice = (on) => [on, ...f(700, -3), ...u(4), ...f(0, 2500, 1)];
  expect(read(0x8a0003, voice(1), voice(0), u(6), f(-2, -4), u(2304), 0, 1).settings).toEqual({
    processLfe: false,
    voice1On: true,
    voice1Pitch: 700,
    voice1Gain: -3,
    voice1FilterType: "lowPass",
    voice1FilterGain: 0,
    voice1FilterFrequency: 2500,
    voice1FilterQ: 1,
    input: "left",
    dryLevel: -2,
    wetLevel: -4,
    windowSize: 2304,
    delayDry: true,
  });
});

test("Time Stretch reads in both its layouts", () => {
  const timing = { windowSize: 1024, stretch: 250, stretchRandom: 30 };
  const old = read(0x820003, u(1024), f(250, 30, -3.5));
  expect(old.settings).toEqual({ ...timing, pitch: 0, pitchRandom: 0, outputGain: -3.5 });
  expect(old).toMatchObject({ stretch: 2.8, neutral: false });

  const current = (choices) => read(0x820003, u(1024), f(250, 30, -700, 50, 2, 80), u(choices));
  expect(current(0).settings).toEqual({ ...timing, pitch: -700, pitchRandom: 50, outputGain: 2 });
  for (const choices of [1, 0x10000, 0x10001]) {
    expect(current(choices).settings.stretchMode).toBe("transientPreserving");
  }
  expect(read(0x820003, u(2048), f(100, 0, 0, 0, 0, 100), u(0)).neutral).toBe(true);
  expect(read(0x820003, u(2048), f(100, 0, 0, 0))).toBeUndefined();
});

test("a Sine that goes only to the subwoofer is silent", () => {
  const sine = (mask) => read(0x640002, f(60, -3, 2), u(mask));
  expect(sine(4).settings).toEqual({ frequency: 60, gain: -3, duration: 2 });
  expect(sine(8)).toMatchObject({ settings: { gain: -96.3 }, seconds: 2 });
});

test.each([[[]], [u(4)]])("Tone Generator reads with the channel mask %j", (mask) => {
  const known = read(
    0x660002,
    f(-6, 200, 900, -10, 20),
    1,
    u(1),
    f(-30, 40),
    u(3, 1),
    f(9, 0.5, 1, 2, -8, 4),
    mask,
  );
  expect(known.seconds).toBe(7.5);
  expect(known.settings).toEqual({
    gain: -6,
    startFrequency: 200,
    stopFrequency: 900,
    startRandomMin: -10,
    startRandomMax: 20,
    sweep: true,
    sweepType: "logarithmic",
    stopRandomMin: -30,
    stopRandomMax: 40,
    waveform: "saw",
    mode: "envelope",
    attack: 0.5,
    decay: 1,
    sustainTime: 2,
    sustainLevel: -8,
    release: 4,
  });
});

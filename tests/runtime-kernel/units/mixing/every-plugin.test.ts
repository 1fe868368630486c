import { at } from "bankroll";
import { describe, expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { gainOf, heard, supplied, wavOf } from "../../../support/mixing.ts";
import { EFFECTS, SOURCES } from "../../../support/plugin-blocks.ts";
import { decibels, RATE, rms, sine } from "../../../support/rig.ts";

/** 0.3 s of 1,000 Hz with peaks at -12 dB, and so an RMS of -15.01 dB. */
const side = sine(1000, 14_400).map((sample) => sample * gainOf(-12));
const tone = { samples: [side, side], format: "float32" as const };

const part = (samples, from, to) => samples.subarray(from * RATE, to * RATE);
const levelOf = (samples) => decibels(rms(samples) * Math.SQRT2);
const crossings = (samples) =>
  samples.filter((sample, frame) => frame && samples[frame - 1] < 0 && sample >= 0).length;

const changesBy = (change: number) => (left) =>
  expect(Math.abs(levelOf(part(left, 0.2, 0.3)) + 12 - change)).toBeLessThan(0.1);

const echoes = (gain: number) => (left) => {
  expect(rms(part(left, 0, 0.1))).toBeLessThan(1e-4);
  expect(left[4800 + 14_364]).toBeCloseTo(gain * side[14_364], 4);
};

function ringsOut(left) {
  expect(rms(part(left, 0.3, 0.4))).toBeGreaterThan(1e-3);
  // 60 dB in 0.5 s is 24 dB in 0.2 s.
  expect(levelOf(part(left, 0.6, 0.7))).toBeLessThan(levelOf(part(left, 0.4, 0.5)) - 15);
}

const isOctaveUp = (left) =>
  expect(Math.abs(crossings(part(left, 0.15, 0.25)) - 200)).toBeLessThan(3);

const CHECKS = {
  gain: changesBy(-6),
  parametricEq: changesBy(-6),
  compressor: changesBy(-(30 - 15.01) / 2),
  expander: changesBy(-15.01),
  peakLimiter: changesBy(-3),
  meter: changesBy(0),
  delay: echoes(1),
  stereoDelay: echoes(gainOf(-6)),
  // The delay is one period, so the two paths add.
  flanger: changesBy(6.02),
  // The mean square of a raised sine is 3/8.
  tremolo: changesBy(10 * Math.log10(3 / 8)),
  // Clipped hard, a sine is nearly a square, whose RMS is its peak.
  guitarDistortion: (left) =>
    expect(rms(part(left, 0.2, 0.3)) / Math.max(...part(left, 0.2, 0.3))).toBeGreaterThan(0.8),
  matrixReverb: ringsOut,
  roomVerb: ringsOut,
  convolutionReverb: (left) =>
    expect(left[1000]).toBeCloseTo(0.5 * side[1000] - 0.25 * side[998], 5),
  harmonizer: isOctaveUp,
  pitchShifter: isOctaveUp,
  timeStretch(left) {
    expect(Math.abs(crossings(part(left, 0.4, 0.5)) - 100)).toBeLessThan(2);
    expect(left.findLastIndex(Boolean) / RATE).toBeCloseTo(0.6, 2);
  },
};

describe.each(Object.keys(EFFECTS))("%s", (name) => {
  const impulses = name === "convolutionReverb" ? { effect: wavOf(0.5, 0, -0.25) } : {};
  const effects = { effect: EFFECTS[name].active };

  async function check(spec) {
    const title = await supplied({ effects, ...spec }, { impulses });
    expect(title.diagnostics).toEqual([]);
    const audio = title.start();
    audio.post(title.Events.tone);
    await audio.flush();
    CHECKS[name]((await audio.step(0.7))[0]);
    await audio.finish(5);
    expect([audio.idle, audio.diagnostics]).toEqual([true, []]);
  }

  test("runs on a voice", () => check({ events: { tone: { ...tone, effects: ["effect"] } } }));

  const onBus = {
    buses: [{ name: "sfx", effects: ["effect"] }],
    events: { tone: { ...tone, outputBus: "sfx" } },
  };
  if (name !== "timeStretch") test("runs on a bus", () => check(onBus));
  else {
    test("is reported on a bus", async () => {
      const title = await compiled({ effects, ...onBus });
      expect(title.reportOf("tone").reasons).toEqual(["WARN_EFFECT_PLACE"]);
      changesBy(0)((await heard(title, 0.3, "tone"))[0]);
    });
  }
});

test.each(["sine", "toneGenerator", "synthOne"])(
  "%s plays through effects and a bus",
  async (name) => {
    const title = await compiled({
      buses: [{ name: "sfx", effects: [EFFECTS.gain.active] }],
      events: { tone: { plugin: SOURCES[name], effects: [EFFECTS.gain.active], outputBus: "sfx" } },
    });
    const steady = part((await heard(title, 0.2, "tone"))[0], 0.05, 0.15);
    expect(levelOf(steady)).toBeCloseTo(-18 - 3.01, 1);
    expect(Math.abs(crossings(steady) - 100)).toBeLessThan(2);
  },
);

test("Audio Input plays the engine's input", async () => {
  const title = await compiled({ events: { live: { plugin: SOURCES.audioInput } } });
  const [left, right] = await heard(title, 0.01, (audio) => {
    audio.engine.input = [new Float32Array(128).fill(0.5), new Float32Array(128).fill(-1)];
    audio.post(title.Events.live);
  });
  expect([left[300], right[300]]).toEqual([0.5, -1].map((x) => expect.closeTo(x * gainOf(-6), 5)));
});

async function secondsUntilEnd(name, loops, action?) {
  const title = await compiled({
    nodes: [{ name: "source", plugin: SOURCES[name], loops }],
    events: { start: "source", act: action ? [{ ...action, target: "source" }] : [] },
  });
  const audio = title.start();
  audio.post(title.Events.start);
  at(audio, 0.25, () => audio.post(title.Events.act));
  return (await audio.finish(2))[0].length / RATE;
}

test.each(["silence", "sine", "toneGenerator"])("%s loops, until a Break", async (name) => {
  expect(await secondsUntilEnd(name, 3)).toBeCloseTo(0.6, 1);
  expect(await secondsUntilEnd(name, 0, { kind: "break" })).toBeCloseTo(0.4, 1);
});

test("Seek moves within Silence", async () => {
  expect(await secondsUntilEnd("silence", 5, { kind: "seek", position: 0.9 })).toBeCloseTo(0.35, 1);
});

test("a source in an effect's place is reported and left out", async () => {
  const title = await compiled({ events: { tone: { ...tone, effects: [SOURCES.sine] } } });
  expect(title.reportOf("tone").reasons).toEqual(["WARN_EFFECT_PLACE"]);
  changesBy(0)((await heard(title, 0.3, "tone"))[0]);
});

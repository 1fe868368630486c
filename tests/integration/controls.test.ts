import { at, pause, resetParameter, setAuxSends, setParameter } from "bankroll";
import { describe, expect, test } from "vitest";
import { gain } from "../support/bank-writer/index.ts";
import { compiled } from "../support/compiled.ts";
import { heard, held, levelAt } from "../support/mixing.ts";
import { SOURCES } from "../support/plugin-blocks.ts";
import { decibels, RATE, rms, sine } from "../support/rig.ts";
import { level, levelsAt, timeline } from "../support/timeline.ts";

/** The code that version 150 has for the bypass of a slot. */
const SLOT_BYPASS = 48;

const line = (property, input, from: number, to: number, accumulation?): any => ({
  property,
  ...input,
  accumulation,
  scaling: "none",
  points: [
    [0, from],
    [1, to],
  ],
});
const near = (...levels: number[]) => levels.map((value) => expect.closeTo(value, 1));
const levels = (samples, ...times: number[]) => times.map((time) => levelAt(samples, time));
const toneLevel = (samples, from: number, to: number) =>
  decibels(rms(samples.subarray(from * RATE, to * RATE)) * Math.SQRT2);

test("a state doubles the playback speed of music", async () => {
  const clips = [level("first", 0.25, 9600), level("second", 0.5, 9600, { playAt: 0.2 })];
  const { title, start } = await timeline({
    states: { pace: { values: ["slow", "fast"], defaultTransition: 0 } },
    events: {
      music: {
        kind: "musicSegment",
        states: { pace: { fast: { playbackSpeed: 2 } } },
        children: [{ kind: "musicTrack", clips }],
      },
    },
  });
  const { audio, on, post, render } = start();
  post(0, "music");
  on(4800, () => audio.setState(title.States.pace.fast));
  const left = await render(14_000);
  // The 4,800 frames left of the first clip take 2,400, and the second clip 4,800.
  expect(Math.abs(left.findIndex((sample) => sample > 0.4) - 7200)).toBeLessThan(3);
  expect(Math.abs(left.findLastIndex(Boolean) - 12_000)).toBeLessThan(3);
});

test.each([
  ["a sound's effects", "bypassAllEffects", false],
  ["a bus's effects", "bypassAllEffects", true],
  ["a sound's one slot", SLOT_BYPASS, false],
  ["a bus's one slot", SLOT_BYPASS, true],
])("a state or an RTPC bypasses %s at once", async (_, property, onBus) => {
  const controlled = {
    effects: [null, gain(-12)],
    states: { mood: { plain: { [property]: 1 } } },
    rtpcs: [line(property, { parameter: "off" }, 0, 1, "or")],
  };
  const title = await compiled({
    states: { mood: ["plain", "rich"] },
    buses: [{ name: "sfx", ...(onBus && controlled) }],
    events: { hum: { ...held(1), outputBus: "sfx", ...(!onBus && controlled) } },
  });
  const [left] = await heard(title, 0.5, (audio) => {
    audio.post(title.Events.hum);
    at(audio, 0.1, () => audio.setState(title.States.mood.plain));
    at(audio, 0.2, () => audio.setState(title.States.mood.rich));
    at(audio, 0.3, () => audio.setParameter(title.Parameters.off, 1));
  });
  expect(levels(left, 0.05, 0.12, 0.22, 0.32)).toEqual(near(-12, 0, -12, 0));
  expect(title.reportOf("hum").support).toBe("full");
});

test("a bypass that could be of either of two slots is reported", async () => {
  const rtpcs = [line(SLOT_BYPASS, { parameter: "off" }, 0, 1, "or")];
  const title = await compiled({
    events: { hum: { ...held(1), effects: [gain(-3), gain(-6)], rtpcs } },
  });
  expect(title.reportOf("hum").reasons).toEqual(["WARN_UNKNOWN_PARAMETER"]);
});

test("an effect's setting follows a state's transition", async () => {
  const title = await compiled({
    states: { mood: { defaultTransition: 0.8 } },
    events: {
      hum: { ...held(1), effects: [{ ...gain(-2), states: { mood: { low: { 0: -8 } } } }] },
    },
  });
  const [left] = await heard(title, 1, (audio) => {
    audio.post(title.Events.hum);
    at(audio, 0.1, () => audio.setState(title.States.mood.low));
  });
  expect(levels(left, 0.05, 0.95)).toEqual(near(-2, -10));
  // The effect smooths its gain, and so is some 20 ms behind.
  expect(Math.abs(levelAt(left, 0.5) + 6)).toBeLessThan(0.25);
});

test("a source's gain follows a state and an LFO together", async () => {
  const title = await compiled({
    states: { mood: { defaultTransition: 0 } },
    modulators: { square: { kind: "lfo", waveform: 2, frequency: 5 } },
    events: {
      tone: {
        loops: 0,
        plugin: {
          ...SOURCES.sine,
          baseValues: { 1: -6 },
          states: { mood: { low: { 1: -3 } } },
          rtpcs: [line(1, { modulator: "square" }, -12, 0)],
        },
      },
    },
  });
  const [left] = await heard(title, 0.4, (audio) => {
    audio.post(title.Events.tone);
    at(audio, 0.2, () => audio.setState(title.States.mood.low));
  });
  // Mono is 3 dB down on each side.
  const heardAt = [0.06, 0.16, 0.26, 0.36].map((time) => toneLevel(left, time, time + 0.03) + 3.01);
  expect(heardAt).toEqual(near(-6, -18, -9, -21));
});

test("a bus effect's setting follows an LFO", async () => {
  const effect = { ...gain(-1), rtpcs: [line(0, { modulator: "square" }, -12, 0)] };
  const title = await compiled({
    modulators: { square: { kind: "lfo", waveform: 2, frequency: 5, scope: "global" } },
    buses: [{ name: "sfx", effects: [effect] }],
    events: { hum: { ...held(1), outputBus: "sfx" } },
  });
  const [left] = await heard(title, 0.3, "hum");
  expect(levels(left, 0.09, 0.19, 0.29)).toEqual(near(-1, -13, -1));
});

// A low-pass of 30 is 3 dB down at 7,000 Hz.
test.each([
  ["highest", "user", 30, 10],
  ["highest", "user", 10, 30],
  ["highest", "game", 30, 10],
  ["highest", "game", 10, 30],
  ["sum", "user", 10, 20],
  ["sum", "game", 20, 10],
] as const)("by %s, a %s send makes 30 of %i and %i", async (filters, kind, lowPass, ofSend) => {
  const side = sine(7000, 9600);
  const send =
    kind === "user"
      ? { userSends: ["hall"], userSend0LowPass: ofSend }
      : { usesGameSends: true, gameSendLowPass: ofSend };
  const sound = { samples: [side, side], format: "float32" as const, outputBusVolume: -200 };
  const title = await compiled({
    settings: { filters },
    buses: [{ name: "hall", kind: "auxBus" }],
    events: { tone: { ...sound, lowPass, ...send } },
  });
  const [left] = await heard(title, 0.2, (audio) => {
    setAuxSends(audio, [{ bus: title.Buses.hall, level: 1 }]);
    audio.post(title.Events.tone);
  });
  expect(toneLevel(left, 0.1, 0.2)).toBeCloseTo(-3.01, 1);
});

describe("a playing event's own parameter", async () => {
  const steps = [
    { x: 0, value: "slow" },
    { x: 0.5, value: "fast" },
  ];
  const cases = { slow: level("slow", 0.25, 400), fast: level("fast", 0.5, 400) };
  const { title, start } = await timeline({
    parameters: { speed: { ramp: { kind: "slew", up: 1, down: 1 } } },
    switches: { gait: { drivenBy: { parameter: "speed", steps } } },
    events: { step: { kind: "switch", group: "gait", cases } },
  });
  const { speed } = title.Parameters;

  test.each([
    ["chooses its switch when set after the post", (step) => setParameter(step, speed, 1), 0.5],
    ["takes the last value set", (step) => [1, 0].map((x) => setParameter(step, speed, x)), 0.25],
    [
      "can be reset again",
      (step) => [setParameter(step, speed, 1), resetParameter(step, speed, { bypassRamp: true })],
      0.25,
    ],
    [
      "starts from the old value if timed",
      (step) => setParameter(step, speed, 1, { seconds: 1 }),
      0.25,
    ],
  ])("%s", async (_, set, expected) => {
    const { one, on, post, render } = start();
    set(one.post(title.Events.step));
    on(1000, () => set(one.post(title.Events.step)));
    post(2000, "step");
    expect(levelsAt(await render(2400), 200, 1200, 2200)).toEqual([expected, expected, 0.25]);
  });

  test("does not come early when set for later", async () => {
    const { one, on, render } = start();
    const step = one.post(title.Events.step);
    on(100, () => setParameter(step, speed, 1));
    expect(levelsAt(await render(400), 200)).toEqual([0.25]);
  });
});

test("a sound that is stopped while paused leaves no envelope on the clock", async () => {
  const { start } = await timeline({
    modulators: {
      swell: { kind: "envelope", attack: 0.02, decay: 0.02, sustainTime: 0.02, release: 0.02 },
    },
    events: {
      hum: level("hum", 1, 9600, { rtpcs: [line("volume", { modulator: "swell" }, -20, 0)] }),
    },
  });
  const { audio, on, post, render } = start();
  const hum = post(0, "hum");
  on(100, () => pause(hum));
  on(1000, () => hum.stop());
  // Long enough for the check of the media budget to have run.
  await render(13_000);
  expect([audio.idle, audio.engine.scheduler.queue.length]).toEqual([true, 0]);
});

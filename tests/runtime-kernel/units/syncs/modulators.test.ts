import { at, pause, resume } from "bankroll";
import { expect, test } from "vitest";
import { decibels } from "../../../support/rig.ts";
import { gainOf, level, started } from "./fixture.ts";

const rtpcs = [gainOf({ modulator: "m" })];
const modulated = (m, node = {}, events = {}) =>
  started({
    modulators: { m },
    nodes: [{ name: "tone", ...level, rtpcs, ...node }],
    events: { go: "tone", release: [{ kind: "releaseEnvelope", target: "tone" }], ...events },
  });
const near = (gain, points) => {
  for (const [time, value] of points) expect(gain(time), `at ${time} s`).toBeCloseTo(value, 3);
};

test.each([
  ["sine", {}, [0.8536, 0.8536, 0.1464]],
  ["triangle", { waveform: 1 }, [0.75, 0.75, 0.25]],
  ["square", { waveform: 2, pulseWidth: 25 }, [1, 0, 0]],
  ["saw up", { waveform: 3 }, [0.125, 0.375, 0.875]],
  ["saw down", { waveform: 4 }, [0.875, 0.625, 0.125]],
  ["half depth", { waveform: 2, depth: 50 }, [0.75, 0.75, 0.25]],
  ["phase", { waveform: 3, initialPhase: -90 }, [0.875, 0.125, 0.625]],
  ["attack", { waveform: 2, attack: 0.01 }, [0.5625, 0.6875, 0.0625]],
  ["smoothed square", { waveform: 2, smoothing: 100 }, [0.25, 0.75, 0.25]],
  ["smoothed triangle", { waveform: 1, smoothing: 50 }, [0.5, 0.875, 0.125]],
])("an LFO moves the volume sample by sample: %s", async (_, settings, values) => {
  const { audio, Events, render } = await modulated({ kind: "lfo", frequency: 100, ...settings });
  audio.post(Events.go);
  near(
    await render(0.01),
    [0.00125, 0.00375, 0.00875].map((time, index) => [time, values[index]]),
  );
});

test("a random LFO holds a new level for each cycle", async () => {
  const { audio, Events, render } = await modulated({ kind: "lfo", frequency: 100, waveform: 5 });
  audio.post(Events.go);
  const gain = await render(1);
  const levels = Array.from({ length: 100 }, (_, cycle) => gain(cycle / 100 + 0.001));
  expect(gain(0.009)).toBe(levels[0]);
  expect(new Set(levels).size).toBe(100);
  expect(Math.abs(levels.reduce((a, b) => a + b) - 50)).toBeLessThan(10);
});

// A 1 Hz saw is read at 0.35 s. Voices start at 0 and 0.1 s in one event, then at 0.2 s on the same
// emitter and at 0.3 s on another.
test.each([
  ["voice", 0.35 + 0.25 + 0.15 + 0.05],
  ["event", 0.35 + 0.35 + 0.15 + 0.05],
  ["object", 0.35 * 3 + 0.05],
  ["global", 0.35 * 4],
])("scope %s", async (scope, sum) => {
  const twice = [0, 0.1].map((delay) => ({ kind: "play", node: "tone", delay }));
  const { audio, Events, render } = await modulated(
    { kind: "lfo", waveform: 3, scope },
    {},
    { twice },
  );
  const emitter = audio.emitter();
  emitter.post(Events.twice);
  at(audio, 0.2, () => emitter.post(Events.go));
  at(audio, 0.3, () => audio.emitter().post(Events.go));
  near(await render(0.4), [[0.35, sum]]);
});

test("an RTPC changes an LFO's frequency without a jump", async () => {
  const speed = {
    property: "frequency",
    parameter: "speed",
    accumulation: "replace",
    scaling: "none",
    points: [
      [0, 1],
      [1, 2],
    ],
  };
  const { audio, Events, Parameters, render } = await modulated({
    kind: "lfo",
    waveform: 3,
    rtpcs: [speed],
  });
  audio.post(Events.go);
  at(audio, 0.2, () => audio.setParameter(Parameters.speed, 1));
  near(await render(0.4), [
    [0.2, 0.2],
    [0.3, 0.4],
  ]);
});

const envelope = {
  kind: "envelope",
  attack: 0.1,
  attackCurve: 80,
  decay: 0.1,
  sustainLevel: 50,
  release: 0.2,
};

test("an envelope releases after its sustain time, and finishes the event", async () => {
  const { audio, Events, render, reportOf } = await modulated({ ...envelope, sustainTime: 0.1 });
  const playing = audio.post(Events.go);
  near(await render(0.6), [
    [0.025, 0.4],
    [0.075, 0.9],
    [0.15, 0.75],
    [0.25, 0.5],
    [0.4, 0.25],
    [0.5, 0],
  ]);
  expect(await playing.ended).toBe("finished");
  expect(reportOf("go").duration).toBeGreaterThanOrEqual(0.5);
  expect(reportOf("go").duration).toBeLessThan(0.6);
});

test.each([
  [
    0.5,
    [
      [0.49, 0.5],
      [0.6, 0.25],
    ],
  ],
  [
    0.1,
    [
      [0.15, 0.625],
      [0.2, 0.25],
      [0.25, 0.125],
    ],
  ],
])("Release Envelope at %f s falls from the present level", async (time, points) => {
  const { audio, Events, render } = await modulated(envelope);
  audio.post(Events.go);
  at(audio, time, () => audio.post(Events.release));
  near(await render(0.75), points);
  expect(audio.idle).toBe(true);
});

test("a time modulator waits, loops at its rate and holds its last value", async () => {
  const time = {
    kind: "time",
    duration: 0.2,
    loops: 2,
    playbackRate: 2,
    initialDelay: 0.1,
    stopsPlayback: false,
  };
  const { audio, Events, render } = await modulated(time);
  audio.post(Events.go);
  near(await render(0.5), [
    [0.05, 0],
    [0.15, 0.1],
    [0.275, 0.15],
    [0.45, 0.2],
  ]);
});

test("a time modulator stops its voice on the exact frame", async () => {
  const { audio, Events, render } = await modulated({ kind: "time", duration: 0.3 });
  audio.post(Events.go);
  near(await render(0.4), [
    [0.3, 0.3],
    [0.305, 0.15],
    [0.31, 0],
  ]);
});

test("a modulator stands still while its voice is paused", async () => {
  const { audio, Events, render } = await modulated({ kind: "time", duration: 0.3 });
  const playing = audio.post(Events.go);
  at(audio, 0.1, () => pause(playing));
  at(audio, 0.5, () => resume(playing));
  expect((await render(0.7))(0.6)).toBeCloseTo(0.205, 1);
});

test("a bus's modulator moves it block by block, and a later voice starts it again", async () => {
  const curve = {
    property: "busVolume",
    modulator: "m",
    scaling: "none",
    points: [
      [0, 0],
      [0.2, -2],
    ],
  };
  const { audio, Events, render } = await started({
    modulators: { m: { kind: "time", duration: 0.2 } },
    buses: [{ name: "sfx", rtpcs: [curve] }],
    events: { go: { ...level, outputBus: "sfx" } },
  });
  audio.post(Events.go);
  at(audio, 0.4, () => audio.post(Events.go));
  const gain = await render(0.6);
  expect(decibels(gain(0.1))).toBeCloseTo(-1, 1);
  expect(decibels(gain(0.35))).toBeCloseTo(-2, 3);
  expect(decibels(gain(0.5) / 2)).toBeCloseTo(-1, 1);
});

test("an event's time modulator stops the whole container that it is on", async () => {
  const children = [{ ...level, loops: 1 }];
  const { audio, Events, render } = await started({
    modulators: { m: { kind: "time", duration: 0.3 } },
    events: { go: { kind: "randomSequence", continuous: true, loops: 0, rtpcs, children } },
  });
  const playing = audio.post(Events.go);
  near(await render(0.4), [
    [0.105, 0.105],
    [0.255, 0.255],
    [0.35, 0],
  ]);
  expect(await playing.ended).toBe("finished");
});

test("one modulator drives another, and a circle of them is reported", async () => {
  const depthBy = (modulator) => [
    {
      property: "depth",
      modulator,
      accumulation: "replace",
      scaling: "none",
      points: [
        [0, 0],
        [1, 100],
      ],
    },
  ];
  const { audio, Events, render, reportOf } = await started({
    modulators: {
      m: { kind: "lfo", waveform: 2, rtpcs: depthBy("saw") },
      saw: { kind: "lfo", waveform: 3, rtpcs: depthBy("m") },
    },
    events: { go: { ...level, rtpcs } },
  });
  audio.post(Events.go);
  near(await render(0.7), [
    [0.2, 0.6],
    [0.6, 0.2],
  ]);
  expect(reportOf("go").reasons).toEqual(["WARN_MODULATOR_CYCLE"]);
});

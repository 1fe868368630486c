import { postTrigger, profile, setOcclusion } from "bankroll";
import { expect, test } from "vitest";
import { nameToId } from "../../../../compiler/model/names.ts";
import { compiled, staged } from "../../../support/compiled.ts";
import { STARSHIP } from "../../../support/package.ts";
import { IN_3D } from "../../../support/positioned.ts";
import { decibels } from "../../../support/rig.ts";
import { level, settled } from "../limits/voices.ts";

const quietly = { onLog: () => {} };
const straight = (from: number, to: number) => ({
  scaling: "none",
  points: [
    [0, from],
    [100, to],
  ],
});

test("a voice's parts are what was authored, and add up to the level that is heard", async () => {
  const title = await compiled({
    parameters: { effort: 25 },
    states: { place: ["cave"] },
    attenuations: { range: { curves: { dryVolume: straight(0, -10) } } },
    buses: [
      { name: "world", busVolume: -1 },
      { name: "talk", ducks: [{ bus: "world", volume: -7, fadeOut: 0, property: "busVolume" }] },
    ],
    events: {
      line: { ...level(0, 2), outputBus: "talk" },
      dim: [{ kind: "setProperty", target: "wind", property: "volume", value: -0.5 }],
      wind: {
        ...level(1, 2),
        name: "wind",
        outputBus: "world",
        volume: -2,
        rtpcs: [{ property: "volume", parameter: "effort", ...straight(-4, 0) }],
        states: { place: { cave: { volume: -6 } } },
        positioning: { ...IN_3D, spatialisation: "none", attenuation: "range" },
      },
    },
  });
  const audio = title.start();
  const emitter = audio.emitter();
  emitter.setPosition(0, 0, -50);
  audio.setState(title.States.place.cave);
  for (const name of ["wind", "line", "dim"]) emitter.post(title.Events[name]);
  // The state takes a second to come in.
  await audio.step(1.1);

  // It is started late, to show that it takes up what is already playing.
  const profiler = profile(audio, quietly);
  const heard = await settled(audio);
  const { voices, buses, memory } = (await profiler.snapshot())!;
  const [wind, world] = [nameToId("wind"), nameToId("world")];
  expect(voices[0]).toMatchObject({
    event: "wind",
    node: wind,
    bus: world,
    status: "real",
    distance: 50,
  });
  expect(voices[0].parts.map((part) => [part.label, +part.decibels.toFixed(3)])).toEqual([
    [`volume on node ${wind}`, -2],
    [`parameter ${nameToId("effort")} on node ${wind}`, -3],
    [`state ${nameToId("place")} on node ${wind}`, -6],
    [`an action or the game on node ${wind}`, -0.5],
    ["distance, cone and obstacles", -5],
    [`volume on bus ${world}`, -1],
    [`ducking on bus ${world}`, -7],
  ]);
  expect(voices[0].decibels).toBeCloseTo(decibels(heard), 1);
  expect(buses.find(({ id }) => id === world)).toEqual({
    id: world,
    ducking: expect.closeTo(-7, 3),
    peaks: [expect.closeTo(heard, 3), expect.closeTo(heard, 3)],
  });
  expect(memory).toBe(2 * 2 * 96_000 * 4);
  expect(audio.diagnostics).toEqual([]);
});

test("a parameter that has just moved, and occlusion, are each put down to their own cause", async () => {
  const title = await compiled({
    parameters: { effort: 100 },
    events: {
      hum: {
        ...level(1),
        rtpcs: [{ property: "volume", parameter: "effort", ...straight(-20, 0) }],
        positioning: { ...IN_3D, spatialisation: "none" },
      },
    },
  });
  const audio = title.start();
  const profiler = profile(audio, quietly);
  const emitter = audio.emitter();
  emitter.post(title.Events.hum);
  setOcclusion(emitter, 0.5);
  const occluded = decibels(await settled(audio));
  expect(occluded).toBeLessThan(-1);
  audio.setParameter(title.Parameters.effort, 50);
  const [{ parts }] = (await profiler.snapshot())!.voices;
  expect(parts).toMatchObject([
    { source: "parameter", decibels: -10 },
    { source: "position", decibels: expect.closeTo(occluded, 1) },
  ]);
});

test("a modulator's part is what it is doing to the samples", async () => {
  const points = [
    [0, -12],
    [1, 0],
  ];
  const title = await compiled({
    modulators: { wobble: { kind: "lfo", frequency: 1 } },
    events: {
      hum: {
        ...level(1),
        rtpcs: [{ property: "volume", modulator: "wobble", scaling: "none", points }],
      },
    },
  });
  const audio = title.start();
  const profiler = profile(audio, quietly);
  audio.post(title.Events.hum);
  for (const _ of [1, 2, 3]) {
    const [samples] = await audio.step(0.288);
    const [voice] = (await profiler.snapshot())!.voices;
    expect(voice.parts.map(({ source }) => source)).toEqual(["modulator"]);
    expect(voice.decibels).toBeCloseTo(decibels(samples.at(-1)!), 1);
  }
});

test.each([
  [[], [], 0.1 + 0.2 + 0.2 + 0.04],
  [["sfx"], [], 0.2 + 0.04],
  [["hall"], [], 0.1 + 0.2 + 0.04],
  [[], ["sfx"], 0.1 + 0.2 + 0.2],
  [[], ["steps"], 0.2 + 0.2],
  [[], ["hall"], 0.2],
  [[], ["steps", "music"], 0.2 + 0.2 + 0.04],
  [["music"], ["music"], 0],
])("with %j muted and %j soloed, only those are heard", async (muted, soloed, expected) => {
  const title = await compiled({
    buses: [
      { name: "sfx", children: [{ name: "steps" }] },
      { name: "music" },
      { name: "hall", kind: "auxBus" },
    ],
    events: {
      door: { ...level(0.1), outputBus: "sfx", virtual: { belowThreshold: "kill" } },
      step: { ...level(0.2), outputBus: "steps", userSends: ["hall"] },
      theme: { ...level(0.04), outputBus: "music" },
    },
  });
  const audio = title.start();
  const profiler = profile(audio, quietly);
  const buses = (names: string[]) => names.map((name) => title.Buses[name]);
  for (const event of Object.values(title.Events)) audio.post(event);
  profiler.monitor({ muted: buses(muted), soloed: buses(soloed) });
  expect(await settled(audio)).toBeCloseTo(expected, 4);
  profiler.stop();
  expect(await settled(audio)).toBeCloseTo(0.54, 4);
});

test("music shows its place, its pending transition and its stinger", async () => {
  const title = await staged([STARSHIP]);
  const audio = title.start();
  const profiler = profile(audio, quietly);
  audio.post(title.Events.music_start);
  await audio.step(0.64);
  postTrigger(audio, title.Triggers.victory);
  audio.setState(title.States.alert.red);
  await audio.step(0.016);
  const [music] = (await profiler.snapshot())!.music;
  expect(music).toMatchObject({
    event: "music_start",
    segment: { exit: 4, beat: 0.5, bar: 2, tempo: 120 },
  });
  // It waited a block for its media.
  const start = 128 / 48_000;
  expect(music.segment!.position).toBeCloseTo(0.656 - start, 4);
  // The next beat of 120 a minute.
  expect(music.transitions[0].time).toBeCloseTo(start + 1, 4);
  expect(music.stingers).toHaveLength(1);
});

test("profiling changes no sample, random choices and modulators included", async () => {
  const wobbly = (value: number) => ({
    ...level(value, 0.05),
    volume: { value: -3, random: { min: -6, max: 0 } },
    rtpcs: [
      {
        property: "volume",
        modulator: "wobble",
        scaling: "none",
        points: [
          [0, -6],
          [1, 0],
        ],
      },
    ],
  });
  const title = await compiled({
    modulators: { wobble: { kind: "lfo", frequency: 9 } },
    events: { hit: { kind: "randomSequence", limit: 2, children: [0.1, 0.2, 0.3].map(wobbly) } },
  });
  async function render(profiled: boolean) {
    const audio = title.start({ seed: 7 });
    const profiler = profiled ? profile(audio, quietly) : undefined;
    const samples: number[] = [];
    const labels = new Set<string>();
    for (let post = 0; post < 12; post++) {
      audio.post(title.Events.hit);
      await profiler?.snapshot();
      samples.push(...(await audio.step(0.016))[0]);
      const voices = (await profiler?.snapshot())?.voices ?? [];
      for (const { parts } of voices) for (const { source } of parts) labels.add(source);
    }
    return { samples, labels: [...labels].sort() };
  }
  const [plain, profiled] = [await render(false), await render(true)];
  expect(Math.max(...plain.samples)).toBeGreaterThan(0.05);
  expect(profiled.samples).toEqual(plain.samples);
  expect(profiled.labels.filter((label) => label !== "fade")).toEqual([
    "authored",
    "modulator",
    "random",
  ]);
});

test("each of an object's levels goes by its own name", async () => {
  const title = await compiled({
    parameters: { effort: 50 },
    buses: [{ name: "world", volume: -1, busVolume: -2 }],
    events: {
      hum: {
        ...level(0.1),
        name: "hum",
        outputBus: "world",
        volume: -3,
        makeUpGain: 4,
        outputBusVolume: -5,
        rtpcs: [{ property: "makeUpGain", parameter: "effort", ...straight(0, -12) }],
      },
    },
  });
  const audio = title.start();
  const nameOf = (kind: string) => ({ node: "hum", bus: "world", parameter: "effort" })[kind];
  const profiler = profile(audio, { ...quietly, nameOf });
  audio.post(title.Events.hum);
  expect(decibels(await settled(audio))).toBeCloseTo(-33, 1);
  const [{ parts }] = (await profiler.snapshot())!.voices;
  expect(Object.fromEntries(parts.map((part) => [part.label, part.decibels]))).toEqual({
    "volume on hum": -3,
    "make-up gain on hum": 4,
    "parameter effort on hum (make-up gain)": -6,
    "output bus volume on hum": -5,
    "voice volume on bus world": -1,
    "volume on bus world": -2,
  });
});

test("voices that end between snapshots are given once, at the level that they had", async () => {
  const title = await compiled({
    events: {
      tick: { ...level(0.1, 0.001), volume: -3 },
      hum: { ...level(0.1), volume: -7 },
      far: { ...level(0.1, 0.01), volume: -90, virtual: { belowThreshold: "virtual" } },
    },
  });
  const audio = title.start();
  const profiler = profile(audio, quietly);
  await audio.load(...Object.values<any>(title.Events));
  audio.post(title.Events.tick);
  audio.post(title.Events.far);
  const hum = audio.post(title.Events.hum);
  await audio.step(0.05);
  hum.stop();
  await audio.step(0.05);
  const [first, second] = await Promise.all([profiler.snapshot(), profiler.snapshot()]);
  expect(first!.voices).toEqual([]);
  expect([...first!.ended, ...second!.ended]).toMatchObject([
    { event: "tick", status: "real", decibels: -3 },
    { event: "far", status: "virtual", decibels: -90 },
    { event: "hum", status: "real", decibels: -7 },
  ]);

  for (let post = 0; post < 70; post++) {
    audio.post(title.Events.tick);
    await audio.step(0.008);
  }
  expect((await profiler.snapshot())!.ended).toHaveLength(64);
});

test.each([false, true])(
  "a snapshot straight after any post is no fault (media loaded: %s)",
  async (isLoaded) => {
    const title = await staged([STARSHIP]);
    for (const event of Object.values<any>(title.Events)) {
      const audio = title.start();
      const profiler = profile(audio, quietly);
      if (isLoaded) await audio.load(event);
      audio.post(event);
      const snapshot = await profiler.snapshot();
      expect(audio.diagnostics, event.name).toEqual([]);
      expect(snapshot!.music).toHaveLength(+(event.name === "music_start"));
    }
  },
);

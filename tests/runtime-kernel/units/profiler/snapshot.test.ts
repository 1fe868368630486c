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

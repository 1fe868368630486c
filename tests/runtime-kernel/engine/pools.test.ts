import { at, pause, resume, setVolume } from "bankroll";
import { describe, expect, test } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { RATE, samplesOf } from "../../support/rig.ts";

const stereo = (frames, at) => ({ samples: [samplesOf(frames, at), samplesOf(frames, at)] });
const level = (value, settings = {}) => ({ ...stereo(RATE, () => value), ...settings });
const loop = (value, settings = {}) => level(value, { loops: 0, ...settings });
/** Silent where `far` is 1. */
const rtpcs = [
  {
    parameter: "far",
    scaling: "none",
    property: "volume",
    points: [
      [0, 0],
      [1, -200],
    ],
  },
];

async function scene(events, options = {}, settings = {}) {
  const title = await compiled({ settings, parameters: { far: 0 }, events });
  const audio = title.start(options);
  await audio.load(...Object.keys(events).map((name) => title.Events[name]));
  function post(name, far = 0) {
    const emitter = audio.emitter();
    const moveTo = (value) => emitter.setParameter(title.Parameters.far, value);
    moveTo(far);
    return Object.assign(emitter.post(title.Events[name]), { emitter, moveTo });
  }
  const heard = async () => Math.round((await audio.step(0.06))[0].at(-1) * 1e4) / 1e4;
  const codes = () => audio.diagnostics.map(({ code }) => code);
  return { audio, post, heard, codes };
}

const times = (count, make) => Array.from({ length: count }, make);

describe.each([
  ["the pools", { oneShotVoices: 3, continuousVoices: 3 }, {}],
  ["the project's maximum", {}, { maxVoices: 3 }],
])("under %s", (_, options, settings) => {
  test("inaudible loops give way, and come back when they can be heard", async () => {
    const events = { shrine: loop(0.125, { rtpcs }), music: loop(0.5) };
    const { post, heard, codes } = await scene(events, options, settings);
    const shrines = times(10, () => post("shrine", 1));
    post("music");
    expect(await heard()).toBe(0.5);
    shrines[0].moveTo(0);
    shrines[9].moveTo(0);
    expect(await heard()).toBe(0.75);
    shrines[0].moveTo(1);
    shrines[5].moveTo(0);
    expect(await heard()).toBe(0.75);
    expect(codes()).toEqual([]);
  });

  test.each([
    ["inaudible ones of the highest priority", 1, 100, 0, 0.5],
    ["inaudible ones of the lowest", 1, 0, 100, 0.5],
    ["audible ones of a lower priority", 0, 0, 100, 0.75],
  ])("a line is not cut off by %s", async (_, far, priority, linePriority, total) => {
    const events = {
      step: level(0.125, { rtpcs, priority }),
      line: level(0.5, { priority: linePriority }),
    };
    for (const lineFirst of [true, false]) {
      const { post, heard } = await scene(events, options, settings);
      if (lineFirst) post("line");
      times(10, () => post("step", far));
      if (!lineFirst) post("line");
      expect(await heard()).toBe(total);
    }
  });
});

test("a loop that lost to a higher priority returns where it would have been", async () => {
  const events = {
    count: { ...stereo(RATE, (frame) => Math.floor(frame / 4) / 2 ** 15), loops: 0, priority: 10 },
    alarm: loop(0, { priority: 90 }),
  };
  const { audio, post, codes } = await scene(events, { continuousVoices: 1 });
  post("count");
  at(audio, 0.1, () => {
    const alarm = post("alarm");
    at(audio, 0.2, () => alarm.stop());
  });
  const [left] = await audio.step(0.3);
  expect([4000, 7000, 14_000].map((frame) => left[frame] * 2 ** 17)).toEqual([4000, 0, 14_000]);
  // It leaves over 10 ms.
  expect(left[5040] * 2 ** 17).toBeCloseTo(5040 / 2, 1);
  expect(codes()).toEqual(["WARN_VOICE_LIMIT"]);
});

test("what the game has turned right down is inaudible", async () => {
  const { post, heard } = await scene(
    { hum: loop(0.25), music: loop(0.5) },
    { continuousVoices: 1 },
  );
  const hum = post("hum");
  setVolume(hum.emitter, 0);
  const music = post("music");
  expect(await heard()).toBe(0.5);
  setVolume(hum.emitter, 1);
  music.stop();
  expect(await heard()).toBe(0.25);
});

test("a paused sound lends its slot, and is not lost", async () => {
  const { post, heard } = await scene(
    { line: level(0.5), click: level(0.25) },
    { oneShotVoices: 1 },
  );
  const line = post("line");
  await heard();
  pause(line);
  await heard();
  const click = post("click");
  expect(await heard()).toBe(0.25);
  click.stop();
  resume(line);
  expect(await heard()).toBe(0.5);
});

test("a loop that waits can be stopped, and only so many wait", async () => {
  const { audio, post, heard } = await scene({ hum: loop(0.5) }, { continuousVoices: 1 });
  const hums = times(2050, () => post("hum"));
  await heard();
  hums[1].stop();
  await heard();
  expect([await hums[1].ended, await hums[2049].ended]).toEqual(["stopped", "refused"]);
  expect(audio.engine.voices).toHaveLength(2048);
});

import {
  at,
  createAnalyser,
  pause,
  setParameter,
  setVolume,
  speak,
  stop,
  stopLoops,
} from "bankroll";
import { postExternal, resume, setDistanceProbe, setScaling } from "bankroll";
import { afterEach, beforeEach, expect, test } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { FADE, IN_3D, level } from "../../support/positioned.ts";
import { RATE, runs } from "../../support/rig.ts";
import { cutBy } from "../units/syncs/fixture.ts";

const once = { ...level(1, 1), loops: 1 };
const { Events, Parameters, Dialogues, ExternalSources, start } = await compiled({
  attenuations: { range: { curves: { dryVolume: FADE } } },
  switches: { who: ["hero"] },
  nodes: [{ name: "line", ...once }],
  dialogueEvents: { greet: { groups: ["who"], paths: { "*": "line" } } },
  events: {
    shot: { ...once, rtpcs: [cutBy("cut")] },
    hum: level(0.5, 0.5),
    far: { ...once, positioning: { ...IN_3D, spatialisation: "none", attenuation: "range" } },
    radio: { external: "message" },
  },
} as never);

let audio, emitter;
beforeEach(async () => {
  audio = start();
  emitter = audio.emitter();
  await audio.load(...Object.values(Events), Dialogues.greet);
});
afterEach(() => expect(audio.diagnostics).toEqual([]));

const later = (calls, seconds = 0.1) => at(audio, seconds, calls);
const heard = async () => runs((await audio.step(0.2))[0]);
const SILENCE = [[0, 9600]];
const shotOf = (gain) => [
  [0, 4800],
  [gain, 480],
  [0, 4320],
];

test("a disposed emitter keeps its values for a timed post, and is freed after it", async () => {
  emitter.setParameter(Parameters.cut, 40);
  later(() => emitter.post(Events.shot));
  emitter.dispose();
  expect(await heard()).toEqual(shotOf(0.01));
  expect(audio.engine.emitters.has(emitter.id)).toBe(false);
});

test("so it does its position", async () => {
  emitter.setPosition(0, 0, -75);
  later(() => emitter.post(Events.far));
  emitter.dispose();
  expect(await heard()).toEqual(shotOf(0.25));
});

test.each([
  () => emitter.setPosition(1, 2, 3),
  () => setScaling(emitter, 2),
  () => setVolume(emitter, 2),
  () => setDistanceProbe(audio, emitter),
  () => createAnalyser(emitter),
])("no timed call brings a disposed emitter back: %s", async (calls) => {
  later(calls);
  emitter.dispose();
  await heard();
  expect(audio.engine.emitters.has(emitter.id)).toBe(false);
});

const posts = {
  post: () => emitter.post(Events.hum),
  speak: () => speak(emitter, Dialogues.greet),
  postExternal: () =>
    postExternal(emitter, Events.radio, [
      [ExternalSources.message, { sampleRate: RATE, channels: once.samples }],
    ]),
};
const stops = {
  "its method": (playing) => playing.stop(1),
  "its handle": (playing) => stop(playing, { fade: 1 }),
  "its handle, timed sooner": (playing) => later(() => playing.stop(), 0.001),
  "its emitter": () => stop(emitter),
  everything: () => stop(audio),
};
test.each(Object.keys(posts).flatMap((post) => Object.keys(stops).map((by) => [post, by])))(
  "a timed %s is cancelled by a stop of %s",
  async (post, by) => {
    const playing = later(posts[post]);
    stops[by](playing);
    await audio.step(0.01);
    expect(await Promise.race([playing.ended, "waiting"])).toBe("stopped");
    expect(await heard()).toEqual(SILENCE);
  },
);

test("a stop of something else, or one that is a step of the schedule, spares it", async () => {
  later(() => emitter.post(Events.shot));
  stop(audio.emitter());
  stop(audio, { event: Events.hum });
  later(() => stop(audio), 0.05);
  expect(await heard()).toEqual(shotOf(1));
});

test("stopLoops cancels a timed loop, and not a timed one-shot", async () => {
  later(() => [emitter.post(Events.hum), emitter.post(Events.shot)]);
  stopLoops(emitter);
  expect(await heard()).toEqual(shotOf(1));
});

test("calls on a post that is still to come wait for it", async () => {
  const playing = later(() => emitter.post(Events.shot));
  setVolume(playing, 0.5);
  setParameter(playing, Parameters.cut, 20);
  expect(await heard()).toEqual(shotOf(0.05));
});

test("once it has been posted, calls on it keep their order with others", async () => {
  const playing = later(() => emitter.post(Events.hum));
  await heard();
  pause(playing);
  resume(audio);
  expect((await heard()).at(-1)[0]).toBe(0.5);
});

test("a line waits for one that is timed, and is cancelled with it", async () => {
  const queue = (seconds) => {
    const first = later(posts.speak, seconds);
    return [first, speak(emitter, Dialogues.greet, {}, { after: first })];
  };
  queue(0.1);
  expect(await heard()).toEqual([
    [0, 4800],
    [1, 960],
    [0, 3840],
  ]);
  const [first, second] = queue(0.3);
  first.stop();
  expect([await heard(), await second.ended]).toEqual([SILENCE, "stopped"]);
});

test("loading inside `at` is not put off", async () => {
  await later(() => audio.load(Events.hum), 100);
  expect(audio.currentTime).toBe(0);
});

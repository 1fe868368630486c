import {
  breakLoops,
  onEnd,
  onMarker,
  pause,
  playbackPosition,
  resume,
  seek,
  stop,
  stopLoops,
  type Marker,
} from "bankroll";
import { expect, test } from "vitest";
import { RATE, runs } from "../../../support/rig.ts";
import { counter, countsAt, level, levelsAt, timeline } from "../../../support/timeline.ts";

const markers = [
  { frame: 0, label: "start" },
  { frame: 1500, label: "loop" },
  { frame: 2999, label: "end" },
];

const { title, start } = await timeline({
  nodes: [level("loop", 0.5, 1000, { loops: 0 }), level("shot", 0.125, 9000)],
  events: {
    loop: "loop",
    shot: "shot",
    count: counter("count", 20_000),
    marked: counter("marked", 3000, { markers, loops: 2, loopPoints: { start: 1000, end: 2000 } }),
    later: [
      { kind: "play", node: "shot", delay: 0.1 },
      { kind: "play", node: "loop", delay: 0.1 },
    ],
    resumeAll: [{ kind: "resume", scope: "global" }],
  },
});
const { Events } = title;

test.each([
  ["one playing event", ({ first }) => [first], 0.75],
  ["one emitter", ({ one }) => [one], 0.625],
  ["one event on one emitter", ({ one }) => [one, { event: Events.shot }], 1.125],
  ["all instances of an event", ({ audio }) => [audio, { event: Events.loop }], 0.25],
  ["everything", ({ audio }) => [audio], 0],
])("pause, resume and stop reach %s", async (_, choose, rest) => {
  const { audio, one, two, on, post, render } = start();
  const first = post(0, "loop");
  post(0, "shot");
  post(0, "loop", two);
  post(0, "shot", two);
  const [target, options] = choose({ audio, one, first });
  on(1000, () => pause(target, options));
  on(2000, () => resume(target, options));
  on(3000, () => stop(target, options));
  expect(levelsAt(await render(4000), 900, 1900, 2900, 3900)).toEqual([1.25, rest, 1.25, rest]);
});

test("fades take their time and curve", async () => {
  const { one, on, post, render } = start();
  post(0, "loop");
  on(1280, () => pause(one, { fade: 0.1 }));
  on(7680, () => resume(one, { fade: 0.1 }));
  on(12_800, () => stop(one, { fade: 0.128, curve: "exp3" }));
  expect(levelsAt(await render(19_000), 3680, 8880, 15_872, 18_944)).toEqual([
    0.25, 0.125, 0.4375, 0,
  ]);
});

test("pauses stack and hold delayed actions", async () => {
  const { on, post, render } = start();
  const playing = post(0, "later");
  on(1000, () => [1, 2, 3].forEach(() => pause(playing)));
  on(2000, () => resume(playing));
  on(3000, () => resume(playing, { all: true }));
  expect(runs(await render(7000))).toEqual([
    [0, 6800],
    [0.625, 200],
  ]);
});

test("a Resume action undoes the game's pause", async () => {
  const { audio, on, post, render } = start();
  post(0, "later");
  on(1000, () => pause(audio));
  post(3000, "resumeAll");
  expect(runs(await render(7000))).toEqual([
    [0, 6800],
    [0.625, 200],
  ]);
});

test("a paused event ends at once when it is stopped with a fade", async () => {
  const { audio, on, post, render } = start();
  const playing = post(0, "loop");
  on(1000, () => pause(playing));
  on(2000, () => playing.stop(5));
  await render(2400);
  expect(audio.idle).toBe(true);
  expect(await playing.ended).toBe("stopped");
});

test("seek takes seconds or a fraction, also before the media has loaded", async () => {
  const { audio, on, render } = start();
  const playing = audio.post(Events.count);
  seek(playing, 0.1);
  on(1000, () => seek(playing, 0.5, { fraction: true }));
  expect(countsAt(await render(1500), 0, 999, 1480)).toEqual([4800, 5799, 10_480]);
});

test("breakLoops lets the pass finish", async () => {
  const { one, on, post, render } = start();
  const playing = post(0, "loop");
  on(1200, () => breakLoops(one));
  expect(runs(await render(3000))).toEqual([
    [0.5, 2000],
    [0, 1000],
  ]);
  expect(await playing.ended).toBe("finished");
});

test.each([
  ["leaves its loops", false, [0.625, 1.25, 1]],
  ["after stopLoops leaves only its one-shots", true, [0.125, 0.25, 0]],
])("disposing an emitter %s", async (_, stops, levels) => {
  const { one, on, post, render } = start();
  for (const name of ["loop", "shot", "later"]) post(0, name);
  on(1000, () => {
    if (stops) stopLoops(one);
    one.dispose();
  });
  expect(levelsAt(await render(15_000), 2000, 4800, 14_000)).toEqual(levels);
});

test("the position follows the media, stands still in a pause, and is gone at the end", async () => {
  const { audio, render } = start();
  const playing = audio.post(Events.count);
  await render(1280);
  expect(await playbackPosition(playing)).toBe(1280 / RATE);
  pause(playing);
  await render(2560);
  expect(await playbackPosition(playing)).toBe(1760 / RATE);
  playing.stop();
  expect(await playbackPosition(playing)).toBeUndefined();
  const pending = playbackPosition(playing);
  await audio.dispose();
  expect(await pending).toBeUndefined();
});

test("markers arrive on each pass with their time, and before the end", async () => {
  const { post, render } = start();
  const playing = post(100, "marked");
  const heard: unknown[] = [];
  const note = ({ label, position, time }: Marker) =>
    heard.push([label, Math.round(position * RATE), Math.round(time * RATE)]);
  onMarker(playing, note);
  onEnd(playing, (reason) => heard.push(reason));
  onMarker(playing, note)();
  onEnd(playing, () => heard.push("cancelled"))();
  await render(5000);
  expect(heard).toEqual([
    ["start", 0, 100],
    ["loop", 1500, 1600],
    ["loop", 1500, 2600],
    ["end", 2999, 4099],
    "finished",
  ]);
});

test("NaN, a stale handle and a disposed emitter are harmless", async () => {
  const { one, two, on, post, render } = start();
  const stale = post(0, "shot", two);
  const playing = post(0, "count");
  on(0, () => stale.stop());
  on(100, () => two.dispose());
  on(200, () => {
    for (const target of [stale, two]) {
      for (const control of [pause, resume, stop, stopLoops, breakLoops]) control(target);
      seek(target, 0.1);
    }
    seek(playing, NaN);
    seek(playing, Infinity);
  });
  on(1000, () => pause(one, { fade: 0 }));
  on(2000, () => resume(one, { fade: -1e9 }));
  on(3000, () => stop(one, { fade: -1 }));
  const left = await render(4000, ["WARN_NOT_FINITE", "WARN_NOT_FINITE"]);
  expect(countsAt(left, 900, 1900, 2900, 3900)).toEqual([900, 0, 2380, 0]);
  expect(left.every(Number.isFinite)).toBe(true);
  expect(await two.post(Events.shot).ended).toBe("refused");
});

test("an event option that is no event is refused", () => {
  expect(() => stop(start().audio, { event: "loop" as never })).toThrow(/generated Events/);
});

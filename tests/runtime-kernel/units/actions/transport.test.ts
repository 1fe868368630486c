import { expect, test } from "vitest";
import { runs } from "../../../support/rig.ts";
import { counter, countsAt, level, levelsAt, timeline } from "../../../support/timeline.ts";

const loopPoints = { start: 1000, end: 3000 };
const markers = [{ frame: 1000 }, { frame: 6000 }];

const { start } = await timeline({
  nodes: [
    counter("once", 10_000, { markers }),
    counter("twice", 4000, { loops: 2 }),
    counter("endless", 4000, { loops: 0, loopPoints }),
    counter("late", 10_000, { initialDelay: 0.01 }),
    level("half", 0.5, 10_000),
    level("quarter", 0.25, 10_000),
  ],
  events: {
    once: "once",
    twice: "twice",
    endless: "endless",
    half: "half",
    quarter: "quarter",
    delayed: [{ kind: "play", node: "half", delay: 0.1 }],
    never: [{ kind: "play", node: "half", probability: 0 }],
    leave: [{ kind: "break" }],
    toTime: [{ kind: "seek", position: 0.1 }],
    toFraction: [{ kind: "seek", position: 0.875, relative: true }],
    toMarker: [{ kind: "seek", position: 0.1, snapsToMarker: true }],
    pastEnd: [{ kind: "seek", position: 5 }],
    playThenSeek: [
      { kind: "play", node: "once" },
      { kind: "seek", target: "once", position: 0.1 },
    ],
    seekThenPlay: [
      { kind: "seek", target: "once", position: 0.1 },
      { kind: "play", node: "once" },
    ],
    seekLate: [
      { kind: "play", node: "late" },
      { kind: "seek", target: "late", position: 0.1 },
    ],
    playThenStop: [
      { kind: "play", node: "half", delay: 0.01 },
      { kind: "stop", target: "half", delay: 0.01 },
    ],
    stopThenPlay: [
      { kind: "stop", target: "half", delay: 0.01 },
      { kind: "play", node: "half", delay: 0.01 },
    ],
    stopOthers: [{ kind: "stop", exceptions: ["quarter"], fade: 0.1, scope: "global" }],
  },
});

function after(frames: number, first: string, frame: number, second: string) {
  const { post, render } = start();
  post(0, first);
  post(frame, second);
  return render(frames);
}

test("Break finishes the pass, and plays what follows the loop", async () => {
  const left = await after(8000, "endless", 3500, "leave");
  expect(countsAt(left, 3000, 4999, 5000, 5999, 6000)).toEqual([1000, 2999, 3000, 3999, 0]);
});

test("Break before the loop plays it once", async () => {
  expect(countsAt(await after(5000, "endless", 500, "leave"), 3999, 4000)).toEqual([3999, 0]);
});

test.each(["leave", "stopOthers"])("%s cancels a delayed Play", async (name) => {
  expect(runs(await after(6000, "delayed", 1000, name))).toEqual([[0, 6000]]);
});

test.each([
  ["once", "toTime", 4800],
  ["once", "toFraction", 8750],
  ["once", "toMarker", 6000],
  ["twice", "toTime", 800],
  ["twice", "toFraction", 3000],
  ["endless", "toTime", 2800],
  ["endless", "toFraction", 1500],
])("%s after %s is at frame %i", async (sound, seek, frame) => {
  // The crossfade is over after 480 frames. Looping media goes back from frame 3000 to 1000.
  const later = sound === "endless" && frame + 480 >= 3000 ? frame + 480 - 2000 : frame + 480;
  const left = await after(1000, sound, 500, seek);
  expect(countsAt(left, 499, 980, 990)).toEqual([499, later, later + 10]);
});

test("a seek past the end stops the sound, with the engine's release", async () => {
  expect(levelsAt(await after(2000, "half", 500, "pastEnd"), 740, 980)).toEqual([0.25, 0]);
});

test.each([
  ["playThenSeek", 0],
  ["seekThenPlay", 0],
  ["seekLate", 480],
])("%s sets the start position", async (name, frame) => {
  expect(countsAt(await after(600, name, 0, "never"), frame)).toEqual([4800]);
});

test("authored order holds at equal times", async () => {
  expect(runs(await after(1000, "playThenStop", 0, "never"))).toEqual([[0, 1000]]);
  expect(runs(await after(1000, "stopThenPlay", 0, "never"))).toEqual([
    [0, 480],
    [0.5, 520],
  ]);
});

test("a global Stop All Except fades the rest on every emitter", async () => {
  const { post, render, two } = start();
  post(0, "half", two);
  post(0, "quarter", two);
  post(1000, "stopOthers");
  expect(levelsAt(await render(6000), 1000, 3400, 5800)).toEqual([0.75, 0.5, 0.25]);
});

import { expect, test } from "vitest";
import { runs } from "../../../support/rig.ts";
import { counter, countsAt, level, levelsAt, timeline } from "../../../support/timeline.ts";

const { title, start } = await timeline({
  buses: [{ name: "sfx" }],
  states: { mood: { values: ["calm", "tense"], defaultTransition: 0.2 } },
  nodes: [
    {
      kind: "actorMixer",
      name: "group",
      children: [counter("count", 20_000), level("half", 0.5, 20_000, { outputBus: "sfx" })],
    },
    counter("shy", 20_000, { virtual: { belowThreshold: "virtual", onReturn: "fromElapsed" } }),
    level("quarter", 0.25, 20_000),
    level("late", 0.5, 1000, { initialDelay: 0.1 }),
    level("moody", 0.5, 40_000, { states: { mood: { tense: { volume: -20 } } } }),
  ],
  events: {
    count: "count",
    half: "half",
    quarter: "quarter",
    late: "late",
    shy: "shy",
    hide: [{ kind: "mute", target: "shy" }],
    show: [{ kind: "unmute", target: "shy" }],
    moody: "moody",
    delayed: [{ kind: "play", node: "half", delay: 0.1 }],
    fadeIn: [{ kind: "play", node: "half", fade: 0.1 }],
    held: [
      { kind: "play", node: "half" },
      { kind: "pause", target: "half" },
    ],
    pause: [{ kind: "pause", target: "group" }],
    resume: [{ kind: "resume", target: "group" }],
    master: [{ kind: "resume", target: "group", master: true }],
    slowPause: [{ kind: "pause", target: "half", fade: 0.1 }],
    slowResume: [{ kind: "resume", target: "half", fade: 0.1, curve: "exp3" }],
    pauseAll: [{ kind: "pause", scope: "global" }],
    resumeAll: [{ kind: "resume", scope: "global" }],
    pauseOthers: [{ kind: "pause", exceptions: ["quarter"] }],
    pauseBus: [{ kind: "pause", target: { bus: "sfx" } }],
    resumeLater: [{ kind: "resume", target: "group", delay: 0.1 }],
    pauseSparing: [{ kind: "pause", target: "group", delayedResumes: false }],
    slowStop: [{ kind: "stop", target: "half", fade: 1 }],
  },
});

/** Posts events at frames, on one emitter, and renders. */
function play(frames: number, ...cues: [number, string][]) {
  const { post, render } = start();
  for (const [frame, name] of cues) post(frame, name);
  return render(frames);
}

test("a pause fades over 480 frames, and a resume carries on from the frame after those", async () => {
  const left = await play(8000, [0, "count"], [1000, "pause"], [5000, "resume"]);
  expect(countsAt(left, 999, 1240, 1480, 4999, 5240, 6000)).toEqual([999, 620, 0, 0, 860, 2480]);
});

test("pauses stack, and a master resume removes them all", async () => {
  const twice: [number, string][] = [
    [0, "half"],
    [1000, "pause"],
    [1100, "pause"],
  ];
  const stepwise = await play(6000, ...twice, [2000, "resume"], [4000, "resume"]);
  expect(levelsAt(stepwise, 3000, 5000)).toEqual([0, 0.5]);
  expect(levelsAt(await play(4000, ...twice, [2000, "master"]), 3000)).toEqual([0.5]);
});

test("a resume with no pause is not saved up", async () => {
  const left = await play(3000, [0, "half"], [500, "resume"], [1000, "pause"]);
  expect(levelsAt(left, 700, 2000)).toEqual([0.5, 0]);
});

test("authored fades follow their curves, and a resume turns a pause round where it is", async () => {
  const left = await play(9000, [0, "half"], [1000, "slowPause"], [3400, "slowResume"]);
  // Half-way down, then 0.5 + 0.5 t^3.
  expect(levelsAt(left, 2200, 3400, 8200)).toEqual([0.375, 0.25, 0.5]);
  expect(left[5800]).toBeCloseTo(0.5 * 0.5625, 3);
});

test("a sound paused as it starts is silent, and keeps its attack", async () => {
  expect(runs(await play(22_000, [0, "held"], [1000, "resume"]))).toEqual([
    [0, 1000],
    [0.5, 20_000],
    [0, 1000],
  ]);
});

test.each(["delayed", "late"])("the wait of %s stands still", async (name) => {
  const left = await play(7000, [0, name], [1000, "pauseAll"], [3000, "resumeAll"]);
  expect(runs(left)).toEqual([
    [0, 6800],
    [0.5, 200],
  ]);
});

test("a fade-in stands still", async () => {
  const left = await play(9000, [0, "fadeIn"], [720, "pause"], [5000, "resume"]);
  // 1,200 frames in when it stood still; 2,400 of 4,800 at frame 6,200.
  expect(levelsAt(left, 6200, 8600)).toEqual([0.25, 0.5]);
});

test.each(["pauseOthers", "pauseBus"])("%s leaves the other sound", async (name) => {
  const left = await play(2000, [0, "half"], [0, "quarter"], [1000, name]);
  expect(levelsAt(left, 900, 1500)).toEqual([0.75, 0.25]);
});

test("a resume may be narrower than the pause", async () => {
  const left = await play(4000, [0, "half"], [0, "quarter"], [1000, "pauseAll"], [2000, "resume"]);
  expect(levelsAt(left, 1900, 3000)).toEqual([0, 0.5]);
});

test("an object's pause spares other emitters, and a global one does not", async () => {
  const { post, render, two } = start();
  post(0, "half");
  post(0, "half", two);
  post(1000, "pause");
  post(2000, "pauseAll");
  expect(levelsAt(await render(3000), 900, 1900, 2900)).toEqual([1, 0.5, 0]);
});

test("a pause holds a delayed resume unless it is set not to", async () => {
  const after = async (name: string) =>
    levelsAt(await play(6000, [0, "half"], [0, "resumeLater"], [1000, name]), 5500);
  expect(await after("pause")).toEqual([0]);
  expect(await after("pauseSparing")).toEqual([0.5]);
});

test.each([1200, 2000])(
  "a slow stop at frame %i ends a sound that was paused at 1000",
  async (frame) => {
    const { audio, post, render } = start();
    const playing = post(0, "half");
    post(1000, "pause");
    post(frame, "slowStop");
    await render(2400);
    expect(audio.idle).toBe(true);
    expect(await playing.ended).toBe("stopped");
  },
);

test("Pause All holds a state transition", async () => {
  const { audio, on, post, render } = start();
  post(0, "moody");
  on(1280, () => audio.setState(title.States.mood.tense));
  post(1280, "pauseAll");
  post(20_000, "resumeAll");
  const left = await render(32_000);
  expect(left[20_600]).toBeGreaterThan(0.4);
  expect(left[31_000]).toBeCloseTo(0.05, 4);
});

test("a virtual voice stands still too, and may return during the pause", async () => {
  const left = await play(
    9000,
    [0, "shy"],
    [500, "hide"],
    [2000, "pauseAll"],
    [3000, "show"],
    [5480, "resumeAll"],
  );
  expect(countsAt(left, 1900, 5000, 8000)).toEqual([0, 0, 5000]);
});

test("only an event that pauses ships the unit", () => {
  expect(title.reportOf("half").units).not.toContain("pause");
  expect(title.reportOf("pause").units).toEqual(["pause"]);
});

import { expect, test } from "vitest";
import {
  clicks,
  heard,
  levels,
  looping,
  marksAt,
  moods,
  play,
  segment,
  source,
  tick,
  tone,
  track,
  type Script,
} from "./clicks.ts";

const events = (target) => ({
  pause_it: [{ kind: "pause", target }],
  resume_it: [{ kind: "resume", target }],
  stop_it: [{ kind: "stop", target }],
  pause_all: [{ kind: "pause", target: "score" }],
  resume_all: [{ kind: "resume", target: "score" }],
});
// A pause takes hold at the end of its 10 ms fade.
const pausedAt = (time: number): Script => [
  [0, "mood=A"],
  [time - 0.01, "pause_it"],
];
const pair = () => looping("A", [segment("one", clicks(1, { 0: 1, 0.75: 4 })), tick("two", 2, 1)]);

test.each(["lead", { bus: "solo" }])(
  "a layer pauses alone by %o, and returns in time",
  async (target) => {
    const beats = clicks(2, { 0: 1, 0.75: 1, 1.5: 1 });
    const melody = clicks(2, { 0.25: 2, 1: 3, 1.75: 4 });
    const children = [track([beats]), track([melody], { name: "lead", outputBus: "solo" })];
    const music = moods([{ kind: "musicSegment", name: "A", children }]);
    const spec = { buses: [{ name: "solo" }], events: events(target) };
    expect(heard(await play(music, 2, [...pausedAt(0.5), [1.25, "resume_it"]], spec))).toBe(
      "0:1 0.25:2 0.75:1 1.5:1 1.75:4",
    );
  },
);

test.each(["A", "one"])("a stinger plays on while %s holds its place", async (target) => {
  const stingers = [{ trigger: "win", segment: "hit", playAt: "immediate" }];
  const nodes = [segment("hit", clicks(2, { 0.125: 8, 0.625: 9 }))];
  const script: Script = [...pausedAt(0.5), [0.25, "!win"], [2.5, "resume_it"]];
  const music = moods([pair()], [], { stingers });
  expect(heard(await play(music, 4.5, script, { nodes, events: events(target) }))).toBe(
    "0:1 0.375:8 0.875:9 2.75:4 3:2 4:1",
  );
});

test("a stinger pauses alone", async () => {
  const stingers = [{ trigger: "win", segment: "hit", playAt: "immediate" }];
  const nodes = [segment("hit", clicks(2, { 0.125: 8, 0.625: 9 }))];
  const script: Script = [...pausedAt(0.5), [0.25, "!win"], [1.5, "resume_it"]];
  const music = moods([pair()], [], { stingers });
  expect(heard(await play(music, 2, script, { nodes, events: events("hit") }))).toBe(
    "0:1 0.375:8 0.75:4 1:2 1.875:9",
  );
});

test.each(["A", "one"])(
  "a switch container leaves %s at once while it is paused",
  async (target) => {
    const script: Script = [...pausedAt(0.5), [1.5, "mood=B"], [2, "resume_it"], [2.25, "mood=A"]];
    const music = moods([pair(), tick("B", 3, 1)]);
    expect(heard(await play(music, 3, script, { events: events(target) }))).toBe("0:1 1.5:3 2.5:1");
  },
);

test("a pause of the whole piece within a nested one adds nothing to it", async () => {
  const script: Script = [
    ...pausedAt(0.5),
    [1, "pause_all"],
    [1.5, "resume_all"],
    [2, "resume_it"],
  ];
  expect(heard(await play(moods([pair()]), 3, script, { events: events("A") }))).toBe(
    "0:1 2.25:4 2.5:2",
  );
});

test("a playlist goes on after a paused segment is stopped", async () => {
  const script: Script = [...pausedAt(0.5), [2, "stop_it"]];
  expect(heard(await play(moods([pair()]), 3, script, { events: events("one") }))).toBe(
    "0:1 2.5:2",
  );
});

test("a clip's end and its fade wait with its segment", async () => {
  const clip = {
    ...source(2, () => 8),
    automation: {
      fadeIn: [
        [0, 0],
        [2, 1],
      ],
    },
  };
  const script: Script = [...pausedAt(0.5), [1.5, "resume_it"]];
  const samples = await play(moods([segment("A", clip)]), 4, script, { events: events("A") });
  expect(marksAt(samples, 0.25, 1, 2, 2.75, 3)).toEqual([1, 0, 4, 7, 0]);
});

test.each([1, 2, 3])("music outlives storm %i of nested pauses and changes", async (seed) => {
  const targets = ["score", "A", "B", "one", "two", "three"];
  const all = targets.flatMap((target) =>
    ["pause", "resume"].map((kind) => [
      `${kind}_${target}`,
      [{ kind, target, fade: (seed - 1) / 10 }],
    ]),
  );
  const steps = [...all.map(([name]) => name as string), "mood=A", "mood=B", "mood=C"];
  let state = seed;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const script: Script = [[0, "mood=A"]];
  for (let time = 0.1; time < 30; time += random() * 0.4) {
    script.push([time, steps[Math.floor(random() * steps.length)]]);
  }
  script.push([31, "free"], [31, "mood=A"]);
  const cues = { entry: 0.125, exit: 0.625 };
  const children = [
    looping("A", [tone("one", 1, 0.75, cues), tone("two", 1, 0.75, cues)]),
    looping("B", [tone("three", 4, 0.75, cues)]),
    tone("C", 8, 1),
  ];
  const music = moods(children, [{ exitAt: "nextBeat", fadeOut: { time: 0.25 } }]);
  const free = [{ kind: "resume", target: "score", master: true }];
  const samples = await play(music, 36, script, { events: { ...Object.fromEntries(all), free } });
  // One segment of A sounds, or two where they overlap.
  const marks = new Set(samples.subarray(-16_000).map(Math.round));
  expect([...marks].toSorted()).toEqual([1, 2]);
});

test("pausing a segment in its post-exit leaves the playlist running", async () => {
  const music = moods([looping("A", [tone("one", 1, 2, { exit: 1 }), tone("two", 2, 1)])]);
  const samples = await play(music, 2.5, pausedAt(1.5), { events: events("one") });
  expect(marksAt(samples, 1.25, 1.75)).toEqual([3, 2]);
  expect(levels(samples)).toMatch(/ 2:1$/);
});

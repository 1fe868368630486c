import { expect, test } from "vitest";
import {
  clicks,
  heard,
  looping,
  moods,
  play,
  playlist,
  render,
  run,
  segment,
  tick,
  titleOf,
  withLateMedia,
  type Script,
} from "./clicks.ts";

const nodes = [
  tick("hit", 5, 0.25),
  tick("other", 7, 0.25),
  segment("swell", clicks(1, { 0: 4, 0.75: 5 }), { entry: 0.75 }),
];
const stinger = (settings = {}) => ({
  stingers: [{ trigger: "win", segment: "hit", ...settings }],
});
const rest = (name: string, settings = {}) => ({
  kind: "musicSegment",
  name,
  duration: 4,
  ...settings,
});
const wins = (...times: number[]): Script => times.map((time) => [time, "!win"]);
const stung = async (music, script: Script, spec = {}) =>
  heard(await play(music, 9, script, { nodes, ...spec }));

test.each([
  [{ playAt: "immediate" }, "0.6:5"],
  [{ playAt: "nextBeat" }, "1:5"],
  [{ playAt: "nextBar" }, "2:5"],
  [{ playAt: "nextGrid" }, "1.5:5"],
  [{ playAt: "nextCue" }, "1.25:5"],
  [{ playAt: "nextCustomCue", cueFilter: "down" }, "2.75:5"],
  // Step 2: the pre-entry needs time too.
  [{ playAt: "nextBeat", segment: "swell" }, "0.75:4 1.5:5"],
  // Note 1: the entry cue can only be that of the next segment.
  [{ playAt: "entryCue" }, "4:5"],
  [{ playAt: "entryCue", allowsNextSegment: false }, ""],
  // Note 2: the exit cue belongs to the active segment.
  [{ playAt: "exitCue", allowsNextSegment: false }, "4:5"],
])("a stinger with %o is heard at %s", async (settings, expected) => {
  const cues = [
    { time: 1.25, name: "up" },
    { time: 2.75, name: "down" },
  ];
  const music = looping("list", [rest("a", { cues })], {
    meter: { gridPeriod: 1.5 },
    ...stinger(settings),
  });
  expect(await stung(music, wins(0.6))).toBe(expected);
});

test("step 1: the nearest association answers, from the game or a Trigger action", async () => {
  const music = playlist(
    "list",
    [rest("a"), rest("b", stinger({ segment: "other" })), rest("c", stinger({ segment: null }))],
    {},
    stinger(),
  );
  const events = { cheer: [{ kind: "trigger", trigger: "win" }] };
  expect(await stung(music, [[1, "cheer"], ...wins(5, 8.5)], { events })).toBe("1:5 5:7");
});

test("step 2: one that does not fit starts again from the next segment's association", async () => {
  const music = (allowsNextSegment) =>
    playlist(
      "list",
      [
        rest("a", stinger({ playAt: "nextCustomCue", allowsNextSegment })),
        rest("b", stinger({ segment: "other", playAt: "nextGrid" })),
      ],
      {},
      { meter: { gridOffset: 0.25 } },
    );
  expect(await stung(music(true), wins(1))).toBe("4.25:7");
  expect(await stung(music(false), wins(1))).toBe("");
});

test("note 3: only an immediate stinger plays during nothing", async () => {
  const music = (playAt) => moods([rest("A")], [], stinger({ playAt }));
  expect(await stung(music("immediate"), wins(1))).toBe("1:5");
  expect(await stung(music("nextBeat"), wins(1))).toBe("");
});

test("note 4: a transition drops a stinger, or reschedules it once", async () => {
  const title = (allowsNextSegment) =>
    titleOf(
      moods(
        [rest("A"), rest("B")],
        [{ exitAt: "immediate" }],
        stinger({ playAt: "exitCue", allowsNextSegment }),
      ),
      { nodes },
    );
  const script: Script = [[0, "mood=A"], ...wins(0.5), [1, "mood=B"]];
  const allowing = await title(true);
  expect(heard(await render(await title(false), 7, script))).toBe("");
  expect(heard(await render(allowing, 7, script))).toBe("5:5");
  expect(heard(await render(allowing, 7, [...script, [2, "mood=A"]]))).toBe("");
});

test("the timer starts at the stinger's entry cue, and triggers before it are dropped", async () => {
  const music = (dontRepeatFor) =>
    looping("list", [rest("a")], stinger({ playAt: "nextBar", dontRepeatFor }));
  expect(await stung(music(0), wins(0.1, 1, 2, 2.1))).toBe("2:5 4:5");
  expect(await stung(music(2.5), wins(0.1, 2.1, 4.4, 6.1))).toBe("2:5 8:5");
});

test("a stinger whose media is late takes the next sync point", async () => {
  const title = await titleOf(looping("list", [rest("a")], stinger({ playAt: "nextBeat" })), {
    nodes,
  });
  const { audio, hold, release, step } = withLateMedia(title);
  hold();
  run(title, audio, wins(0.1));
  await step(1.2);
  release();
  expect(heard(await step(1))).toBe("1.5:5");
});

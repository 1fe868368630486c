import { expect, test } from "vitest";
import {
  looping,
  moods,
  play,
  playlist,
  RATE,
  source,
  tone,
  track,
  type Script,
} from "./clicks.ts";

const soft = (changeAt: string, volume = -6) => ({
  states: { mix: { soft: { volume } } },
  statesChangeAt: { mix: changeAt },
});

/** A sound that is not music shows when the state changes for everything. It alone is heard. */
async function changesAt(music, script: Script, spec: any = {}) {
  const witness = { ...source(1, () => 32), loops: 0, states: { mix: { soft: { volume: -20 } } } };
  const events = { witness, ...spec.events };
  const samples = await play(music, 9, [[0, "witness"], ...script], { ...spec, events });
  return samples.findIndex((mark) => mark < 31.999) / RATE;
}
const silent = (name: string, seconds: number, settings = {}) => tone(name, 0, seconds, settings);
const at = (seconds: number): Script => [[seconds, "mix=soft"]];

test("(c) the smallest delay wins, over ancestors, tracks and buses", async () => {
  const music = (onTrack = {}) =>
    looping("list", [{ ...silent("a", 4), children: [track([source(4, () => 0)], onTrack)] }], {
      ...soft("exitCue"),
      outputBus: "score",
    });
  const buses = (settings) => ({ buses: [{ name: "score", ...settings }] });
  expect(await changesAt(music(), at(0.1), buses({}))).toBe(4);
  expect(await changesAt(music(), at(0.1), buses(soft("nextBar")))).toBe(2);
  expect(await changesAt(music(soft("nextBeat")), at(0.1), buses(soft("nextBar")))).toBe(0.5);
});

test("(b) any immediate subscriber means now, in any instance", async () => {
  const music = looping("list", [silent("a", 4)], soft("nextBar"));
  const events = {
    second: silent("b", 4, soft("immediate")),
    third: silent("c", 4, soft("nextBeat")),
  };
  expect(await changesAt(music, [[0, "second"], ...at(0.1)], { events })).toBe(0.1);
  expect(await changesAt(music, [[0, "third"], ...at(0.1)], { events })).toBe(0.5);
});

test("(a) with no subscriber playing, or a delay within one block, it is now", async () => {
  const music = playlist("list", [silent("a", 1), silent("b", 2, soft("nextBar"))]);
  expect(await changesAt(music, at(0.25))).toBe(0.25);
  expect(await changesAt(music, at(5))).toBe(5);
  expect(await changesAt(music, at(2.99))).toBe(2.99);
});

test("note 2: the next segment is searched, and then the change comes at its end", async () => {
  const music = (cues) =>
    looping("list", [silent("a", 2), silent("b", 3, { cues })], soft("nextCustomCue"));
  expect(await changesAt(music([{ time: 0.75 }]), at(0.5))).toBe(2.75);
  expect(await changesAt(music([]), at(0.5))).toBe(5);
});

test("note 2: a transition that is scheduled or reverted reschedules it", async () => {
  const cued = (name: string, time: number) =>
    looping(name, [silent(`${name}1`, 4, { cues: [{ time }] })]);
  const music = moods(
    [cued("A", 3), cued("B", 0.25)],
    [{ exitAt: "nextBar" }],
    soft("nextCustomCue"),
  );
  expect(await changesAt(music, [[0, "mood=A"], ...at(0.5), [1, "mood=B"]])).toBe(2.25);
  expect(await changesAt(music, [[0, "mood=A"], [0.25, "mood=B"], ...at(0.5), [1, "mood=A"]])).toBe(
    7,
  );
});

test.each([
  ["stop", "list"],
  ["pause", "list"],
  ["pause", "a"],
])("it is released by a %s of %s", async (kind, target) => {
  const events = { halt: [{ kind, target }] };
  const music = looping("list", [silent("a", 4)], soft("exitCue"));
  expect(await changesAt(music, [...at(0.5), [1, "halt"]], { events })).toBe(1.01);
});

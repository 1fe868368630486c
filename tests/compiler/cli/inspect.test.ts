import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { everyFeature } from "../../support/bank-writer/every-feature.ts";
import { gain, writeTitle } from "../../support/bank-writer/index.ts";
import { folderOf, level, refusal, runCommand, smallTitle, without } from "../../support/inputs.ts";

const door = writeTitle({
  buses: [{ name: "hall", busVolume: -2, effects: [{ ...gain(-6), name: "quieter" }] }],
  events: {
    door_open: [
      {
        kind: "play",
        delay: 0.25,
        node: {
          name: "creak",
          samples: level(0.5, 24_000),
          loopPoints: { start: 480, end: 4800 },
          volume: -3,
          outputBus: "hall",
          rtpcs: [
            {
              property: "volume",
              parameter: "force",
              points: [
                [0, -12],
                [1, 3],
              ],
            },
          ],
        },
      },
      { kind: "stop", target: "creak", fade: 2 },
    ],
  },
});

test("the summary lists banks, events and game syncs", async () => {
  const { stdout, stderr } = await runCommand("inspect", folderOf(smallTitle()));
  expect(stdout).toContain("Main: 2 events");
  expect(stdout).toContain("Events (3)\n  Jump\n  Step\n  Theme\n");
  expect(stdout).toContain("Speed: default 5");
  expect(stdout).toContain("pcm16: 3, 1.0 s in all");
  expect(stderr).toBe("");
});

test("--json has the counts, events and media, and warnings stay off stdout", async () => {
  const { stdout, stderr } = await runCommand("inspect", folderOf(without(door, /Init/)), "--json");
  expect(JSON.parse(stdout)).toMatchObject({
    objects: { action: 2, event: 1, sound: 1 },
    events: [{ id: id("door_open"), name: "door_open" }],
    media: [
      {
        id: id("creak.wav"),
        codec: "pcm16",
        channels: 1,
        sampleRate: 48_000,
        frames: 24_000,
        loop: [480, 4800],
      },
    ],
  });
  expect(stderr).toMatch(/^warning WARN_MISSING_INIT_BANK: /);
});

test.each([[["--event", "door_open"]], [["DOOR_OPEN"]], [[`${id("door_open")}`]]])(
  "%s shows a tree in real units",
  async (words) => {
    const { stdout } = await runCommand("inspect", folderOf(door), ...words);
    expect(stdout.split("\n").map((row) => row.replace(/^[│├└─ ]+/, ""))).toEqual([
      `event door_open (${id("door_open")}), in Main`,
      "play, after 0.25 s",
      `sound ${id("creak")}, volume -3 dB`,
      `media ${id("creak.wav")} (creak.wav): 0.5 s, pcm16, mono, 48000 Hz, loop points 0.01 s to 0.1 s`,
      "volume follows parameter force: 0 → -12 dB, 1 → 3 dB",
      "route: hall → Master Audio Bus",
      "bus hall, bus volume -2 dB",
      "effect quieter: gain",
      "gain -6 dB",
      `stop ${id("creak")}, linear fade of 2 s`,
      "",
    ]);
  },
);

test("every kind of object can be shown", async () => {
  const names = Object.keys(everyFeature.events);
  const { stdout } = await runCommand("inspect", folderOf(writeTitle(everyFeature)), ...names);
  expect(stdout.match(/^event /gm)).toHaveLength(names.length);
  expect(stdout).not.toMatch(/undefined|NaN|\[object/);
});

test("an unknown event is an error that suggests names", async () => {
  const { message } = await refusal(runCommand("inspect", folderOf(door), "door_opn"));
  expect(message).toMatch(/no event "door_opn". Similar names: door_open$/);
});

test("control characters in a name are spelt out", async () => {
  const files = writeTitle({ events: { "a\u009b2Jb": [] } });
  const { stdout, stderr } = await runCommand("inspect", folderOf(without(files, /Init/)));
  expect(stdout).toContain("a\\u009b2Jb");
  expect(stderr).toContain("a\\u009b2Jb");
});

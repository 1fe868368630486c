import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { writeTitle } from "./index.ts";
import { main, range } from "./read-back.ts";

const rich = { kind: "node", id: id("rich") };
const world = { kind: "bus", id: id("world") };

test("every action, in order", () => {
  expect(main.events.get(id("all"))?.actions).toMatchObject([
    {
      kind: "play",
      node: id("rich"),
      bank: id("Main"),
      delay: range(0.5, -0.25, 0.125),
      fade: { value: 2 },
      curve: "log1",
      probability: 75,
    },
    { kind: "postEvent", event: id("simple"), delay: { value: 0 }, probability: 100 },
    { kind: "trigger", trigger: id("hit"), scope: "object" },
    { kind: "setState", group: id("mood"), value: id("tense") },
    { kind: "setSwitch", group: id("gear"), value: id("high") },
    {
      kind: "setParameter",
      scope: "object",
      parameter: id("speed"),
      value: range(5, -1, 2),
      relative: true,
      bypassesRamp: true,
    },
    { kind: "resetParameter", scope: "global", parameter: id("speed"), bypassesRamp: false },
    {
      kind: "stop",
      scope: "global",
      exceptions: [rich, { kind: "bus", id: id("score") }],
      stateTransitions: true,
      dialogue: false,
    },
    { kind: "pause", scope: "global", target: world, delayedResumes: false },
    { kind: "resume", scope: "object", master: true, stateTransitions: false, dialogue: true },
    { kind: "break", scope: "object", target: rich },
    { kind: "mute", target: rich },
    { kind: "unmute", exceptions: [] },
    { kind: "releaseEnvelope", target: rich },
    { kind: "resetPlaylist", target: { kind: "node", id: id("ordered") } },
    { kind: "enableStates", scope: "global", target: rich },
    { kind: "disableStates", scope: "global", target: rich },
    { kind: "seek", position: { value: 1.5 }, relative: false, snapsToMarker: true },
    { kind: "seek", position: range(0.25, 0, 0.5), relative: true, snapsToMarker: false },
    ...["volume", "pitch", "lowPass", "highPass", "busVolume"].flatMap((property) => [
      {
        kind: "setProperty",
        property,
        target: world,
        value: { value: 7 },
        relative: property === "pitch",
      },
      { kind: "resetProperty", property, target: world },
    ]),
    { kind: "bypassEffect", slots: [2], bypassed: true },
    { kind: "bypassEffect", slots: ["all"], bypassed: false },
    { kind: "resetBypass", slots: [2] },
    { kind: "resetBypass", slots: ["all"] },
    { kind: "setEffect", target: world, slot: 3, plugin: id("foreign"), onDevice: false },
    { kind: "resetEffect", target: world, slot: "all" },
  ]);
});

test("a dialogue event", () => {
  expect(main.dialogueEvents.get(id("remark"))).toMatchObject({
    probability: 80,
    tree: {
      mode: "weighted",
      groups: [{ kind: "switch", id: id("gear") }],
      paths: [
        { keys: [0], node: id("bare"), weight: 50, probability: 100 },
        { keys: [id("high")], node: id("rich"), weight: 20, probability: 30 },
      ],
    },
  });
});

test("a misspelt name is refused, and a bare ID may dangle", () => {
  expect(() => writeTitle({ events: { go: "nowhere" } })).toThrow('No node is named "nowhere"');
  expect(Object.keys(writeTitle({ events: { go: id("nowhere") } }))).toEqual([
    "Init.bnk",
    "Main.bnk",
    "SoundbanksInfo.xml",
  ]);
});

// What real projects seldom hold. The corpus tests compare the rest with Wwise's own banks.
import { describe, expect, test } from "vitest";
import { pluginDefinitions } from "../../../../compiler/effects/index.ts";
import { nameToId } from "../../../../compiler/model/names.ts";
import { readMemory } from "../../../support/inputs.ts";
import {
  curve,
  element,
  event,
  link,
  object,
  plugin,
  shortId,
  sound,
  source,
  writeProject,
} from "../../../support/wwise-project.ts";

async function titleOf(...objects) {
  const { title, diagnostics } = await readMemory(writeProject(objects), { platform: "Mac" });
  expect(diagnostics).toEqual([]);
  return title;
}

const nodeOf = async (node, ...others) =>
  (await titleOf(node, ...others, event("Play", "it"))).nodes.get(shortId("it"));
const mood = object("StateGroup", "Mood", {
  children: ["Calm", "Tense"].map((name) => object("State", name)),
});
const speed = object("GameParameter", "Speed");
const rtpc = (PropertyName, drawn) =>
  object("RTPC", "rtpc", {
    values: { PropertyName },
    refs: { ControlInput: "Speed", Curve: drawn },
  });

describe("actions", () => {
  const target = { kind: "node", id: shortId("it") };
  test.each([
    [
      { ActionType: 2, FadeTime: 2, FadeOutCurve: 8 },
      { kind: "stop", target, fade: { value: 2 }, curve: "exp3" },
    ],
    [
      { ActionType: 1, FadeCurve: 6 },
      { kind: "play", node: target.id, curve: "exp1" },
    ],
    [
      { ActionType: 9, MasterResume: true, Scope: 1 },
      { kind: "resume", master: true, scope: "global" },
    ],
    [{ ActionType: 4 }, { kind: "mute", target }],
    [{ ActionType: 21 }, { kind: "disableStates", target }],
    [
      { ActionType: 29, Highpass: 20, AbsoluteOrRelative: 1 },
      { kind: "setProperty", property: "highPass", value: { value: 20 }, relative: true },
    ],
    [{ ActionType: 27 }, { kind: "resetProperty", property: "lowPass" }],
    [
      { ActionType: 36, SeekPercent: 25 },
      { kind: "seek", relative: true, position: { value: 0.25 } },
    ],
    [
      { ActionType: 36, SeekType: 1, SeekTime: 3 },
      { kind: "seek", relative: false, position: { value: 3 } },
    ],
    [
      { ActionType: 24, BypassEffect: false, BypassEffect2: true },
      { kind: "bypassEffect", slots: [2], bypassed: true },
    ],
    [
      { ActionType: 50, EffectSlot: 5, BypassFlag: false },
      { kind: "bypassEffect", slots: [5], bypassed: false },
    ],
    [{ ActionType: 54 }, { kind: "resetBypass", slots: ["all"] }],
    [{ ActionType: 99 }, { kind: "unknown", type: 99 }],
  ])("%j", async (values, expected) => {
    const title = await titleOf(sound("it"), event("Do", { values, refs: { Target: "it" } }));
    expect(title.events.get(nameToId("Do")).actions).toMatchObject([expected]);
  });

  test("Stop All spares its exceptions", async () => {
    const children = [
      object("EventActionException", "but", { refs: { Target: "Main Audio Bus" } }),
    ];
    const title = await titleOf(event("Do", { values: { ActionType: 3 }, children }));
    const [action] = title.events.get(nameToId("Do")).actions;
    expect([action.target, action.exceptions]).toEqual([
      undefined,
      [{ kind: "bus", id: nameToId("Main Audio Bus") }],
    ]);
  });
});

test.each(pluginDefinitions)("$label has its defaults", async ({ name, role, pluginType }) => {
  const instance = plugin(role === "source" ? "SourcePlugin" : "Effect", "p", pluginType >>> 16);
  const node = sound(
    "it",
    role === "source" ? { children: [instance] } : { refs: { Effect0: instance } },
  );
  const title = await titleOf(node, event("Play", "it"));
  expect(title.plugins.get(shortId("p"))).toMatchObject({ pluginType, known: { name } });
});

test("an effect's settings and RTPCs go by the model's names", async () => {
  const values = {
    NumBands: 4,
    OnOffBand4: true,
    FilterTypeBand4: 7,
    FrequencyBand4: 900,
    QFactorBand4: 2,
  };
  const lists = { RTPC: [rtpc("FrequencyBand4", curve("c", 5, [0, 100], [100, 10000]))] };
  const title = await titleOf(
    speed,
    sound("it", { refs: { Effect1: plugin("Effect", "p", 105, { values, lists }) } }),
    event("Play", "it"),
  );
  expect(title.plugins.get(shortId("p"))).toMatchObject({
    known: { settings: { band4Type: "resonantLowPass", band4Frequency: 900, band4Q: 2 } },
    rtpcs: [
      {
        property: "band4Frequency",
        accumulation: "replace",
        curve: { scaling: "log", points: [{ y: 2 }, { y: 4 }] },
      },
    ],
  });
});

test("the controls of a slot's bypass are its owner's", async () => {
  const state = element(
    "CustomState",
    link("Tense", "StateRef"),
    object("CustomState", "s", { values: { Bypass: true } }),
  );
  const slot = object("EffectSlot", "second", {
    refs: { Effect: plugin("Effect", "p", 139) },
    lists: { RTPC: [rtpc("Bypass", curve("c", 1, [0, 0], [50, 1]))] },
    more: element("StateInfo", element("CustomStateList", state)),
  });
  const StateGroups = [
    object("StateGroupInfo", "i", { values: { MusicSyncType: 2 }, refs: { StateGroup: "Mood" } }),
  ];
  expect(
    await nodeOf(
      sound("it", { lists: { Effects: [object("EffectSlot", "empty"), slot], StateGroups } }),
      mood,
      speed,
    ),
  ).toMatchObject({
    effects: { slots: [{ slot: 1 }] },
    rtpcs: [{ property: "bypassEffect1", curve: { points: [{ shape: "constant" }, {}] } }],
    states: [
      { changeAt: "nextBar", states: [{ id: nameToId("Tense"), values: { bypassEffect1: 1 } }] },
    ],
  });
});

test("Wwise 2017's 3D position is read as later ones have it", async () => {
  const { positioning } = await nodeOf(
    sound("it", { values: { PositioningType: 1, DynamicPositioning: false } }),
  );
  expect(positioning).toMatchObject({
    listenerRelative: true,
    spatialisation: "positionAndOrientation",
    attenuationEnabled: true,
    holdEmitter: true,
  });
});

test("a dialogue event's paths have wildcards, weights and nothing", async () => {
  const entry = (name, step, spec) =>
    object("MultiSwitchEntry", name, { ...spec, lists: { EntryPath: [link(step)] } });
  const Entries = [
    entry("a", "Tense", { values: { Weight: 20, Probability: 70 }, refs: { AudioNode: "it" } }),
    entry("b", "Mood"),
  ];
  const title = await titleOf(
    mood,
    sound("it"),
    object("DialogueEvent", "Say", {
      values: { Mode: 1 },
      lists: { Arguments: [link("Mood")], Entries },
    }),
  );
  expect(title.nodes.has(shortId("it"))).toBe(true);
  expect(title.dialogueEvents.get(nameToId("Say")).tree).toEqual({
    groups: [{ kind: "state", id: nameToId("Mood") }],
    mode: "weighted",
    paths: [
      { keys: [0], node: 0, weight: 50, probability: 100 },
      { keys: [nameToId("Tense")], node: shortId("it"), weight: 20, probability: 70 },
    ],
  });
});

test("a segment counts from its earliest clip, and its grid from its meter", async () => {
  const clip = object("MusicClip", "clip", {
    values: { PlayAt: -500, BeginTrimOffset: 250, EndTrimOffset: 2500 },
    more: link("s", "AudioSourceRef"),
  });
  const track = object("MusicTrack", "track", {
    children: [source("s")],
    lists: { Sequences: [object("MusicTrackSequence", "q", { lists: { Clips: [clip] } })] },
  });
  const Cues = [
    object("MusicCue", "Exit Cue", { values: { CueType: 1, TimeMs: 1500 } }),
    object("MusicCue", "Entry Cue"),
  ];
  const values = {
    Tempo: 90,
    TimeSignatureUpper: 6,
    TimeSignatureLower: 8,
    GridFrequencyPreset: 52,
    GridOffsetPreset: 63,
  };
  const { nodes } = await titleOf(
    object("MusicSegment", "it", { values, children: [track], lists: { Cues } }),
    event("Play", "it"),
  );
  expect(nodes.get(shortId("it"))).toMatchObject({
    duration: 2.25,
    cues: [{ time: 0.25 }, { time: 1.75 }],
    meter: { gridPeriod: 2, gridOffset: 0.5 },
  });
  expect(nodes.get(shortId("track")).clips).toMatchObject([
    { playAt: -0.25, beginTrim: 0.25, sourceDuration: 1, endTrim: 1.5 },
  ]);
});

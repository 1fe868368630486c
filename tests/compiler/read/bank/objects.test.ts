import { describe, expect, test } from "vitest";
import { nameToId as id } from "../../../../compiler/model/names.ts";
import { everyFeature } from "../../../support/bank-writer/every-feature.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { read } from "./stored.ts";

const files = writeTitle(everyFeature);
const [init, main] = [read(files["Init.bnk"]), read(files["Main.bnk"])];
const node = (name) => main.nodes.get(id(name));
const shared = (kind, name) => main[kind].get(id(name)) ?? init[kind].get(id(name));
const range = (value, min, max) => ({ value, random: { min, max } });

test("every object is read", () => {
  expect([...init.diagnostics, ...main.diagnostics]).toEqual([]);
});

describe("nodes", () => {
  test("a child has only the groups that it overrides, and a root has them all", () => {
    const groups = [
      "effects",
      "positioning",
      "userSends",
      "usesGameSends",
      "priority",
      "virtual",
      "outputBus",
    ];
    expect(groups.filter((group) => node("bare")[group] !== undefined)).toEqual([]);
    expect(groups.filter((group) => node("mixer")[group] !== undefined)).toEqual(groups);
    expect(node("bare")).toMatchObject({
      parent: id("mixer"),
      banks: ["Main"],
      loops: { value: 1 },
    });
  });

  test("a sound", () => {
    expect(node("rich")).toMatchObject({
      loops: range(3, -1, 2),
      properties: {
        volume: -6,
        pitch: 300,
        initialDelay: 0.25,
        userSend1LowPass: 11,
        outputBusHighPass: 14,
        spatialMix: 75,
      },
      randomisers: { volume: { min: -1, max: 2 } },
      userSends: [0, id("hall"), 0, 0],
      effects: {
        bypassAll: true,
        slots: [
          { slot: 0, plugin: id("tone"), bypassed: true },
          { slot: 2, rendered: true },
        ],
      },
      limit: { max: 4, global: true, usesVirtualBehaviour: true },
      virtual: { belowThreshold: "virtual", onReturn: "resume" },
      positioning: {
        panner: "balanceFade",
        attenuation: id("near"),
        holdEmitter: true,
        diffraction: true,
      },
    });
    expect(node("rich").positioning.automation).toMatchObject(
      everyFeature.nodes[0].children[1].positioning.automation,
    );
  });

  test("sources, and the media that the bank holds", () => {
    const storage = (name) => main.sources.get(node(name).source.media).storage;
    expect(["bare", "streamed", "prefetched"].map(storage)).toEqual([
      "inBank",
      "streamed",
      "prefetched",
    ]);
    expect(node("outside").source).toEqual({ kind: "external", cookie: id("voice_slot") });
    expect(node("notes").clips[0].source.kind).toBe("midi");
    const { bytes } = main.media.find((media) => media.id === node("bare").source.media);
    expect(new TextDecoder().decode(bytes.subarray(0, 4))).toBe("RIFF");
    expect([...init.pluginMedia, ...main.pluginMedia]).toContain(77);
  });

  test("containers", () => {
    expect(node("shuffled")).toMatchObject({
      order: "shuffle",
      avoidRepeats: 2,
      loops: range(4, -1, 1),
      transition: "crossfadePower",
      transitionDuration: range(0.5, -0.25, 0.125),
      playlist: [{ weight: 25 }, { weight: 50 }],
    });
    expect(node("ordered")).toMatchObject({
      order: "sequence",
      reversesAtEnd: true,
      resetsOnPlay: false,
    });
    expect(node("by_mood").group).toEqual({ kind: "state", id: id("mood") });
    expect(node("by_mood").childSettings).toContainEqual({
      node: id("soft"),
      firstOnly: true,
      continuesAcrossChanges: false,
      playsToEnd: true,
      fadeIn: 0.25,
      fadeOut: 0.5,
    });
    expect(node("layers").tracks).toMatchObject([
      {
        crossfade: { id: id("speed") },
        children: [{ node: id("idle"), gain: [{ y: 1, shape: "sine" }, { x: 10 }] }],
      },
    ]);
  });
});

describe("music", () => {
  test("a switch", () => {
    const { meter, stingers, rules, tree } = node("music");
    expect(meter).toEqual({
      tempo: 90,
      beatsPerBar: 3,
      beatValue: 8,
      gridPeriod: 2,
      gridOffset: 0.5,
    });
    expect(stingers).toMatchObject([
      { trigger: id("hit"), playAt: "nextCustomCue", dontRepeatFor: 3, allowsNextSegment: false },
    ]);
    expect(rules).toMatchObject([
      { sources: ["any"], exitAt: "exitCue" },
      {
        sources: [id("list"), "nothing"],
        fadeOut: { time: 1, curve: "exp3", offset: 0.5 },
        fadeIn: { time: 2, curve: "log3", offset: -0.25 },
        syncTo: "randomCustomCue",
        jumpItem: id("again"),
        bridge: {
          segment: id("verse"),
          fadeIn: { time: 0.125 },
          fadeOut: { time: 0.75 },
          playsPreEntry: false,
        },
      },
    ]);
    expect(new Set(tree.paths.map(({ keys, node }) => [...keys, node]))).toEqual(
      new Set([
        [id("calm"), 0, id("list")],
        [id("calm"), id("high"), 0],
        [0, id("low"), id("sting")],
      ]),
    );
  });

  test("a playlist, a segment and a track", () => {
    expect(node("list").root.items).toMatchObject([
      {
        mode: "randomStep",
        shuffles: true,
        items: [{ segment: id("verse"), weight: 10, loops: range(2, -1, 3) }],
      },
      { segment: id("verse") },
    ]);
    expect(node("verse").meter).toBeUndefined();
    expect(node("verse").cues).toMatchObject([
      { time: 0.25 },
      { time: 0.75, name: "drop" },
      { time: 1.25 },
    ]);
    expect(node("drums")).toMatchObject({
      subTracks: 2,
      lookAhead: 0.25,
      clips: [
        {
          playAt: 1,
          beginTrim: 0.125,
          endTrim: -0.25,
          automation: [{ kind: "volume" }, { kind: "fadeIn" }],
        },
        { event: id("simple"), subTrack: 1 },
      ],
      switching: { values: [id("low"), id("high")], exitAt: "nextBar", fadeOut: { time: 0.5 } },
    });
  });
});

test("actions", () => {
  const { actions } = main.events.get(id("all"));
  const ofKind = (kind) => actions.filter((action) => action.kind === kind);
  expect(actions.map(({ kind }) => kind)).toEqual(everyFeature.events.all.map(({ kind }) => kind));
  expect(actions[0]).toMatchObject({
    delay: range(0.5, -0.25, 0.125),
    fade: { value: 2 },
    curve: "log1",
    probability: 75,
  });
  expect(ofKind("setParameter")).toMatchObject([
    { value: range(5, -1, 2), relative: true, bypassesRamp: true },
  ]);
  expect(ofKind("stop")).toMatchObject([
    { scope: "global", dialogue: false, exceptions: [{ kind: "node" }, { kind: "bus" }] },
  ]);
  expect(ofKind("stop")[0].target).toBeUndefined();
  expect(ofKind("pause")).toMatchObject([
    { target: { kind: "bus", id: id("world") }, delayedResumes: false },
  ]);
  expect(ofKind("seek").map(({ position }) => position)).toEqual([
    { value: 1.5 },
    range(0.25, 0, 0.5),
  ]);
  expect(ofKind("resetProperty").map(({ property }) => property)).toEqual([
    "volume",
    "pitch",
    "lowPass",
    "highPass",
    "busVolume",
  ]);
  expect(ofKind("bypassEffect")).toMatchObject([
    { slots: [2], bypassed: true },
    { slots: ["all"], bypassed: false },
  ]);
  expect(ofKind("setEffect")).toMatchObject([{ slot: 3, plugin: id("foreign") }]);
  expect(ofKind("resetEffect")).toMatchObject([{ slot: "all" }]);
});

test("a dialogue event", () => {
  const { probability, tree } = main.dialogueEvents.get(id("remark"));
  expect([probability, tree.mode]).toEqual([80, "weighted"]);
  expect(tree.paths).toContainEqual({
    keys: [id("high")],
    node: id("rich"),
    weight: 20,
    probability: 30,
  });
});

test("buses and the device", () => {
  expect(init.buses.get(id("world"))).toMatchObject({
    channels: 2,
    properties: { volume: -2, hdrThreshold: -12, hdrRelease: 0.5 },
    hdr: { exponentialRelease: false, output: { parameter: id("window"), min: -6, max: 24 } },
    limit: { max: 9, discardsNewest: true, ignoresParent: true },
    ducks: [
      {
        bus: id("score"),
        volume: -9,
        fadeOut: 0.25,
        fadeIn: 0.75,
        curve: "sine",
        property: "busVolume",
      },
    ],
    duckRecovery: 0.5,
    states: [{ changeAt: "nextBar", states: [{ values: { busVolume: -4 } }] }],
  });
  expect(init.buses.get(id("hall")).kind).toBe("auxBus");
  expect([...init.devices.values()]).toMatchObject([{ effects: { slots: [{ slot: 0 }] } }]);
});

test("attenuations, modulators and plug-ins", () => {
  expect(shared("attenuations", "near")).toMatchObject({
    cone: everyFeature.attenuations.near.cone,
    curves: { dryVolume: { scaling: "decibels" }, obstructionVolume: "project" },
    rtpcs: [{ property: "coneLowPass" }],
  });
  expect(shared("modulators", "wobble")).toMatchObject({
    scope: "global",
    properties: { depth: 80, frequency: 4, waveform: 2, initialPhase: 90 },
    randomisers: { depth: { min: -5, max: 5 } },
  });
  expect(shared("modulators", "swell")).toMatchObject({
    stopsPlayback: false,
    trigger: "noteOff",
    properties: { sustainTime: 2 },
  });
  expect(shared("modulators", "clock").properties).toEqual({
    duration: 3,
    loops: 2,
    playbackRate: 0.5,
    initialDelay: 1,
  });
  expect(shared("plugins", "tone").known.name).toBe("parametricEq");
  expect(shared("plugins", "foreign")).toMatchObject({
    block: Uint8Array.of(1, 2, 3),
    rtpcs: [{ property: "unknown:300" }],
  });
});

test("project settings and game syncs", () => {
  expect(init.settings).toMatchObject({ volumeThreshold: -60, maxVoices: 40, filters: "highest" });
  expect(init.parameters.get(id("range"))).toMatchObject(everyFeature.parameters.range);
  expect(init.stateGroups.get(id("mood"))).toMatchObject({
    defaultTransition: 0.5,
    transitions: [{ from: id("calm"), to: id("tense"), time: 2 }],
  });
  expect(init.switchGroups.get(id("gear")).drivenBy).toEqual({
    parameter: id("speed"),
    steps: [
      { x: 0, value: id("low") },
      { x: 50, value: id("high") },
    ],
  });
});

test("diffraction and a looping path are told apart", () => {
  const automation = { loops: true, paths: [] };
  const nodes = [
    { kind: "actorMixer", name: "bends", children: [], positioning: { diffraction: true } },
    { kind: "actorMixer", name: "circles", children: [], positioning: { automation } },
  ];
  const bank = read(writeTitle({ nodes })["Main.bnk"]);
  expect(bank.nodes.get(id("bends")).positioning.diffraction).toBe(true);
  expect(bank.nodes.get(id("circles")).positioning).toMatchObject({
    diffraction: false,
    automation,
  });
});

test("an aux bus's copy of its volume is not taken for a second gain", () => {
  const buses = [{ name: "hall", kind: "auxBus", busVolume: -14, makeUpGain: -14 }];
  const { properties } = read(writeTitle({ buses })["Init.bnk"]).buses.get(id("hall"));
  expect([properties.busVolume, properties.makeUpGain]).toEqual([-14, undefined]);
});

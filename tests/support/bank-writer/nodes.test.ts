import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { init, main, node, parameter, point, range } from "./read-back.ts";

test("every object is read to its end", () => {
  expect([...init.diagnostics, ...main.diagnostics]).toEqual([]);
});

test("a plain child overrides nothing, and its root has every group", () => {
  const bare = node("bare");
  expect(bare).toMatchObject({
    kind: "sound",
    parent: id("mixer"),
    loops: { value: 1 },
    source: { kind: "media", media: id("bare.wav"), streamed: false },
  });
  for (const group of [
    "outputBus",
    "effects",
    "positioning",
    "userSends",
    "usesGameSends",
    "priority",
    "virtual",
  ] as const) {
    expect(bare?.[group], group).toBeUndefined();
  }
  expect(node("mixer")).toMatchObject({
    kind: "actorMixer",
    children: [id("bare"), id("rich")],
    outputBus: id("world"),
    usesGameSends: true,
    properties: { priority: 60 },
    priority: { usesDistanceOffset: false },
    effects: { slots: [{ slot: 0, plugin: id("mixer_effect0") }] },
    virtual: { belowThreshold: "continue", onReturn: "fromElapsed" },
    positioning: { panner: "direct", listenerRelative: true, spatialisation: "none" },
  });
});

test("properties and randomisers", () => {
  expect(node("rich")?.properties).toEqual({
    volume: -6,
    pitch: 300,
    lowPass: 20,
    highPass: 10,
    makeUpGain: 2,
    initialDelay: 0.25,
    priority: 70,
    priorityDistanceOffset: -20,
    userSend1Volume: -7,
    userSend1LowPass: 11,
    userSend1HighPass: 12,
    gameSendVolume: -8,
    outputBusVolume: -9,
    outputBusLowPass: 13,
    outputBusHighPass: 14,
    panX: -50,
    spatialMix: 75,
  });
  expect(node("rich")).toMatchObject({
    randomisers: { volume: { min: -1, max: 2 } },
    loops: range(3, -1, 2),
  });
});

test("routing, effects, limits and virtual settings", () => {
  expect(node("rich")).toMatchObject({
    outputBus: id("score"),
    userSends: [0, id("hall"), 0, 0],
    usesGameSends: false,
    reflectionsBus: id("hall"),
    effects: {
      bypassAll: true,
      slots: [
        { slot: 0, plugin: id("tone"), bypassed: true, rendered: false },
        { slot: 2, plugin: id("trim"), bypassed: false, rendered: true },
      ],
    },
    limit: {
      max: 4,
      global: true,
      usesVirtualBehaviour: true,
      ignoresParent: false,
      discardsNewest: false,
    },
    priority: { usesDistanceOffset: true },
    virtual: { belowThreshold: "virtual", onReturn: "resume" },
    normalisesLoudness: true,
    tracksHdrEnvelope: true,
  });
});

test("positioning and automation", () => {
  expect(node("rich")?.positioning).toEqual({
    panner: "balanceFade",
    listenerRelative: true,
    spatialisation: "positionAndOrientation",
    attenuationEnabled: true,
    attenuation: id("near"),
    holdEmitter: true,
    holdListenerOrientation: false,
    diffraction: true,
    automation: {
      relativeTo: "listener",
      order: "random",
      continuous: true,
      newPathForEachSound: false,
      loops: true,
      transition: 0.5,
      paths: [
        {
          points: [
            { x: 1, y: 2, z: 3, duration: 0.25 },
            { x: 4, y: 5, z: 6, duration: 0 },
          ],
          randomRange: { x: 0, y: 0, z: 0 },
        },
        { points: [{ x: 7, y: 8, z: 9, duration: 0 }], randomRange: { x: 1, y: 2, z: 3 } },
      ],
    },
  });
});

test("RTPCs and states", () => {
  expect(node("rich")?.rtpcs).toEqual([
    {
      property: "volume",
      input: parameter("speed"),
      accumulation: "add",
      curve: { scaling: "decibels", points: [point(0, -0.9, "sCurve"), point(1, 0.9)] },
    },
    {
      property: "lowPass",
      input: { kind: "modulator", id: id("wobble") },
      accumulation: "filter",
      curve: { scaling: "none", points: [point(0, 0), point(1, 40)] },
    },
  ]);
  expect(node("rich")?.states).toEqual([
    {
      group: id("mood"),
      changeAt: "immediate",
      states: [
        { id: id("calm"), values: { volume: -3, pitch: -100 } },
        { id: id("tense"), values: { lowPass: 30 } },
      ],
    },
  ]);
});

test("plug-in and external sources", () => {
  expect(node("silence")).toMatchObject({
    source: { kind: "plugin", plugin: id("pause"), pluginType: 0x00650002 },
  });
  expect(node("outside")).toMatchObject({ source: { kind: "external", cookie: id("voice_slot") } });
});

test("random and sequence containers", () => {
  expect(node("shuffled")).toMatchObject({
    order: "shuffle",
    avoidRepeats: 2,
    globalHistory: false,
    continuous: true,
    resetsOnPlay: true,
    loops: range(4, -1, 1),
    transition: "crossfadePower",
    transitionDuration: range(0.5, -0.25, 0.125),
    playlist: [
      { node: id("shuffled_0"), weight: 25 },
      { node: id("shuffled_1"), weight: 50 },
    ],
  });
  expect(node("ordered")).toMatchObject({
    order: "sequence",
    globalHistory: true,
    continuous: false,
    reversesAtEnd: true,
    resetsOnPlay: false,
    transition: "none",
    playlist: [{ node: id("b") }, { node: id("a") }, { node: id("b") }],
  });
});

test("switch and blend containers", () => {
  expect(node("by_mood")).toMatchObject({
    group: { kind: "state", id: id("mood") },
    defaultValue: id("calm"),
    continuous: true,
    cases: [
      { value: id("calm"), nodes: [id("soft")] },
      { value: id("tense"), nodes: [id("soft"), id("hard")] },
    ],
    childSettings: [
      {
        node: id("soft"),
        firstOnly: true,
        continuesAcrossChanges: false,
        playsToEnd: true,
        fadeIn: 0.25,
        fadeOut: 0.5,
      },
      {
        node: id("hard"),
        firstOnly: false,
        continuesAcrossChanges: true,
        playsToEnd: false,
        fadeIn: 0,
        fadeOut: 0,
      },
    ],
  });
  expect(node("layers")).toMatchObject({
    continuous: true,
    tracks: [
      {
        crossfade: parameter("speed"),
        rtpcs: [{ property: "pitch" }],
        children: [{ node: id("idle"), gain: [point(0, 1, "sine"), point(10, 0)] }],
      },
    ],
  });
});

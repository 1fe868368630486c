import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { init, main, parameter, point } from "./read-back.ts";

test("project settings", () => {
  const silencing = { scaling: "decibels", points: [point(0, 0), point(100, -1)] };
  expect(init.settings).toEqual({
    volumeThreshold: -60,
    maxVoices: 40,
    filters: "highest",
    obstacleCurves: {
      obstructionVolume: silencing,
      occlusionVolume: silencing,
      occlusionLowPass: { scaling: "none", points: [point(0, 0), point(100, 100)] },
      occlusionHighPass: { scaling: "none", points: [point(0, 0), point(100, 30)] },
    },
  });
});

test("game syncs", () => {
  expect([...init.parameters.values()]).toEqual([
    { id: id("speed"), defaultValue: 3, ramp: { kind: "slew", up: 10, down: 20 } },
    {
      id: id("range"),
      defaultValue: 0,
      ramp: { kind: "filter", up: 0.5, down: 0.25 },
      builtIn: "distance",
    },
    { id: id("health"), defaultValue: 100 },
    { id: id("window"), defaultValue: 0 },
  ]);
  expect(init.stateGroups.get(id("mood"))).toMatchObject({
    defaultTransition: 0.5,
    transitions: [{ from: id("calm"), to: id("tense"), time: 2 }],
  });
  expect(init.switchGroups.get(id("gear"))?.drivenBy).toEqual({
    parameter: id("speed"),
    steps: [
      { x: 0, value: id("low") },
      { x: 50, value: id("high") },
    ],
  });
});

test("buses", () => {
  expect(init.buses.get(3803692087)).toMatchObject({
    device: id("System"),
    properties: { busVolume: -1 },
    duckRecovery: 1,
    maxDuck: -96,
  });
  expect(init.buses.get(id("hall"))).toMatchObject({ kind: "auxBus", parent: id("world") });
  expect(init.devices.get(id("System"))).toMatchObject({
    effects: { slots: [{ plugin: id("System_effect0") }] },
  });
  expect(init.buses.get(id("world"))).toMatchObject({
    kind: "bus",
    parent: 3803692087,
    channels: 2,
    properties: { volume: -2, hdrThreshold: -12, hdrRatio: 4, hdrRelease: 0.5 },
    hdr: { exponentialRelease: false, output: { parameter: id("window"), min: -6, max: 24 } },
    limit: { max: 9, discardsNewest: true, ignoresParent: true, usesVirtualBehaviour: false },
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
    maxDuck: -20,
    effects: { slots: [{ slot: 1, plugin: id("tone") }] },
    userSends: [id("hall"), 0, 0, 0],
    rtpcs: [
      {
        property: "busVolume",
        input: parameter("health"),
        curve: { scaling: "none", points: [point(0, -12), point(100, 0)] },
      },
    ],
    states: [{ changeAt: "nextBar", states: [{ id: id("tense"), values: { busVolume: -4 } }] }],
  });
});

test("an attenuation", () => {
  const dry = { scaling: "decibels", points: [point(0, 0), point(50, -1)] };
  const near = main.attenuations.get(id("near"));
  expect(near).toMatchObject({
    heightSpread: false,
    cone: { inner: 60, outer: 200, volume: -9, lowPass: 20, highPass: 10 },
    rtpcs: [{ property: "coneLowPass" }],
    curves: {
      dryVolume: dry,
      gameSendVolume: dry,
      spread: { points: [point(0, 100, "exp1"), point(50, 0)] },
      occlusionVolume: "project",
      occlusionLowPass: { points: [point(0, 0), point(100, 70)] },
    },
  });
  expect(near?.curves.userSendVolume).toBeUndefined();
});

test("modulators", () => {
  expect(main.modulators.get(id("wobble"))).toMatchObject({
    kind: "lfo",
    scope: "global",
    randomisers: { depth: { min: -5, max: 5 } },
    properties: {
      depth: 80,
      attack: 0.5,
      frequency: 4,
      waveform: 2,
      smoothing: 10,
      pulseWidth: 25,
      initialPhase: 90,
    },
    rtpcs: [{ property: "frequency", accumulation: "replace" }],
  });
  expect(init.modulators.get(id("swell"))).toMatchObject({
    kind: "envelope",
    scope: "voice",
    stopsPlayback: false,
    trigger: "noteOff",
    properties: {
      attack: 0.25,
      attackCurve: 30,
      decay: 0.75,
      sustainLevel: 60,
      sustainTime: 2,
      release: 1.5,
    },
  });
  expect(init.modulators.get(id("clock"))).toMatchObject({
    kind: "time",
    scope: "event",
    stopsPlayback: true,
    properties: { duration: 3, loops: 2, playbackRate: 0.5, initialDelay: 1 },
  });
});

test("effects", () => {
  expect(main.plugins.get(id("tone"))).toMatchObject({
    known: { name: "parametricEq" },
    rtpcs: [
      { accumulation: "replace", curve: { scaling: "log", points: [point(0, 2), point(1, 4)] } },
    ],
  });
  expect(Object.values(main.plugins.get(id("tone"))!.states[0].states[0].values)).toEqual([-3]);
  expect(main.plugins.get(id("foreign"))).toMatchObject({
    pluginType: 0x00071233,
    block: Uint8Array.of(1, 2, 3),
    media: [77],
    rtpcs: [{ property: "unknown:300" }],
  });
});

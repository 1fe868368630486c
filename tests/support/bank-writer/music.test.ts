import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { node, point, range } from "./read-back.ts";

const fade = (time: number, curve = "linear", offset = 0) => ({ time, curve, offset });

test("a switch container's meter, stingers and tree", () => {
  expect(node("music")).toMatchObject({
    continuesAcrossChanges: false,
    meter: { tempo: 90, beatsPerBar: 3, beatValue: 8, gridPeriod: 2, gridOffset: 0.5 },
    stingers: [
      {
        trigger: id("hit"),
        segment: id("sting"),
        playAt: "nextCustomCue",
        cueFilter: id("drop"),
        dontRepeatFor: 3,
        allowsNextSegment: false,
      },
    ],
    tree: {
      mode: "bestMatch",
      groups: [
        { kind: "state", id: id("mood") },
        { kind: "switch", id: id("gear") },
      ],
      paths: [
        { keys: [0, id("low")], node: id("sting") },
        { keys: [id("calm"), 0], node: id("list") },
        { keys: [id("calm"), id("high")], node: 0 },
      ],
    },
  });
});

test("transition rules follow the default one", () => {
  expect(node("music")).toMatchObject({
    rules: [
      {
        sources: ["any"],
        destinations: ["any"],
        exitAt: "exitCue",
        syncTo: "entryCue",
        playsPostExit: true,
        playsPreEntry: true,
      },
      {
        sources: [id("list"), "nothing"],
        destinations: [id("sting")],
        exitAt: "nextBeat",
        exitCueFilter: id("drop"),
        playsPostExit: false,
        fadeOut: fade(1, "exp3", 0.5),
        fadeIn: fade(2, "log3", -0.25),
        syncTo: "randomCustomCue",
        entryCueFilter: id("rise"),
        matchesSourceCueName: true,
        jumpTo: "item",
        jumpItem: id("again"),
        playsPreEntry: false,
        bridge: {
          segment: id("verse"),
          fadeIn: fade(0.125),
          fadeOut: fade(0.75),
          playsPreEntry: false,
          playsPostExit: true,
        },
      },
    ],
  });
});

test("a nested playlist", () => {
  expect(node("list")).toMatchObject({
    properties: { playbackSpeed: 2 },
    root: {
      id: id("top"),
      mode: "sequenceContinuous",
      loops: { value: 0 },
      items: [
        {
          id: id("pick"),
          mode: "randomStep",
          shuffles: true,
          avoidRepeats: 2,
          items: [{ id: id("again"), segment: id("verse"), weight: 10, loops: range(2, -1, 3) }],
        },
        { segment: id("verse"), weight: 50, loops: { value: 1 } },
      ],
    },
  });
});

test("a segment lasts until its last clip ends", () => {
  expect(node("verse")).toMatchObject({
    duration: 1.75,
    cues: [
      { id: 43573010, time: 0.25 },
      { id: id("drop"), time: 0.75, name: "drop" },
      { id: 1539036744, time: 1.25 },
    ],
  });
});

test("tracks, clips and automation", () => {
  expect(node("drums")).toMatchObject({
    mode: "switch",
    subTracks: 2,
    lookAhead: 0.25,
    clips: [
      {
        subTrack: 0,
        source: { kind: "media", media: id("drums_clip0.wav") },
        playAt: 1,
        beginTrim: 0.125,
        endTrim: -0.25,
        sourceDuration: 1,
        automation: [
          { kind: "volume", points: [point(0, 0), point(0.5, -0.9)] },
          { kind: "fadeIn", points: [point(0, 0, "sine"), point(0.25, 1)] },
        ],
      },
      { subTrack: 1, event: id("simple"), playAt: 0.5 },
    ],
    switching: {
      group: { kind: "switch", id: id("gear") },
      defaultValue: id("low"),
      values: [id("low"), id("high")],
      exitAt: "nextBar",
      cueFilter: id("drop"),
      fadeOut: fade(0.5),
      fadeIn: fade(0.25, "linear", -0.25),
    },
  });
  expect(node("empty")).toMatchObject({ mode: "random", clips: [] });
  expect(node("notes")).toMatchObject({
    midiTarget: id("bare"),
    clips: [{ source: { kind: "midi" } }],
  });
});

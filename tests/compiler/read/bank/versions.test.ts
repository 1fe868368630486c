import { describe, expect, test } from "vitest";
import {
  chunk,
  f32,
  f64,
  text,
  u16,
  u32,
  u8,
  zeroEnded,
} from "../../../support/bank-writer/bytes.ts";
import {
  actorMixer,
  header,
  hierarchy,
  nodeBase,
  object,
  read,
  readObjects,
  zeros,
} from "./stored.ts";

const VERSIONS = Array.from({ length: 50 }, (_, index) => 125 + index);
const when = (condition, bytes) => (condition ? bytes : []);
const line = (y) => [u8(0), u16(1), f32(0, y), u32(4)];
const curve = (y) => ({ scaling: "none", points: [{ x: 0, y, shape: "linear" }] });

function clean(bank) {
  expect(bank.diagnostics).toEqual([]);
  return bank;
}

describe.each(VERSIONS)("version %i", (version) => {
  const old = version <= 145;
  const vorbis = [u32(0x40001), u8(1), u32(77), when(version > 150, u32(1)), u32(300), u8(1)];

  test("a sound, with its properties, effects, states and RTPCs", () => {
    const [pitch, loops] = old ? [2, 58] : [1, version <= 150 ? 84 : 74];
    const stateValues = [(version <= 126 ? u8 : u16)(1, pitch), f32(-50)];
    const sound = nodeBase(version, {
      effects: [u8(1, 1), old ? [u8(0b10100, 2), u32(8), u8(1, 0)] : [u8(1, 2), u32(8), u8(3)]],
      values: [u8(2, pitch, loops), f32(0.1), u32(3)],
      states: [
        [u8(1, pitch, 2), when(version > 126, u8(0)), u8(1)],
        u32(30),
        when(version > 154, u32(0)),
        u8(2, 1),
        u32(31),
        old ? u32(4) : stateValues,
      ],
      rtpcs: [u16(1), u32(40), u8(version <= 140 ? 2 : 4, 2, pitch), u32(0), line(9)],
    });
    const state = old ? [object(1, 4, stateValues)] : [];
    const bank = clean(readObjects(version, object(2, 5, vorbis, sound), ...state));
    expect(bank.nodes.get(5)).toMatchObject({
      source: { kind: "media", media: 77, streamed: true },
      properties: { pitch: 0.1 },
      loops: { value: 3 },
      effects: {
        bypassAll: true,
        slots: [{ slot: 2, plugin: 8, bypassed: true, rendered: false }],
      },
      states: [{ group: 30, changeAt: "nextBar", states: [{ id: 31, values: { pitch: -50 } }] }],
      rtpcs: [{ property: "pitch", input: { kind: "modulator", id: 40 }, curve: curve(9) }],
    });
    expect(bank.sources.get(77)).toMatchObject({
      storage: "prefetched",
      languageSpecific: true,
      inMemorySize: 300,
    });
  });

  test("an event, whose action codes moved", () => {
    const action = (id, code, ...rest) =>
      object(3, id, u16((code << 8) | 3), u32(5), zeros(3), rest);
    const bank = readObjects(
      version,
      object(4, 9, when(version > 154, [u8(0), u16(2), f32(0.5)]), u8(5), u32(1, 2, 3, 4, 6)),
      action(1, 0x04, u8(4), u32(11), when(version >= 144, u32(0))),
      action(2, old ? 0x1c : 0x1a),
      action(3, old ? 0x1d : 0x1b),
      action(4, old ? 0x1a : 0x33, u8(1, old ? 0b100 : 2, 0)),
      action(6, 0x40),
    );
    const event = clean(bank).events.get(9);
    expect(event.actions).toMatchObject([
      { kind: "play", node: 5, bank: 11 },
      { kind: "break", target: { id: 5 } },
      { kind: "trigger", trigger: 5 },
      { kind: "bypassEffect", slots: [2], bypassed: true },
    ]);
    expect(event.missingActions).toEqual([]);
    expect(event.limit).toEqual(
      version > 154 ? { instances: 2, cooldown: 0.5, global: true } : undefined,
    );
  });

  test("a modulator, whose codes moved", () => {
    const rtpc = [u16(1), u32(40), u8(0, 1, old ? 8 : 10), u32(0), line(2)];
    const bank = readObjects(
      version,
      object(version <= 126 ? 22 : 20, 5, u8(1, old ? 14 : 15), f32(0.5), u8(0), rtpc),
    );
    expect(clean(bank).modulators.get(5)).toMatchObject({
      kind: "envelope",
      scope: "voice",
      properties: { release: 0.5 },
      rtpcs: [{ property: "attack" }],
    });
  });

  test("a segment and its track", () => {
    const name = version > 136 ? zeroEnded("é") : [u32(2), text("é")];
    const meter = [f64(1000, 0), f32(90), u8(3, 4, 1), u32(0)];
    const segment = [
      u8(0),
      nodeBase(version),
      u32(1, 6),
      meter,
      f64(2000),
      u32(1, 3),
      f64(500),
      name,
    ];
    const sources = [when(version <= 152, u8(0)), u32(1), vorbis, when(version > 152, u8(0))];
    const clips = [
      u32(1, 0, 77),
      when(version > 150, u32(1)),
      when(version > 132, u32(0)),
      f64(250, 0, 0, 1000),
      u32(1, 0),
    ];
    const track = [sources, clips, nodeBase(version), u8(0), u32(100)];
    const { nodes } = clean(readObjects(version, object(10, 5, segment), object(11, 6, track)));
    expect(nodes.get(5)).toMatchObject({
      duration: 2,
      meter: { tempo: 90 },
      cues: [{ time: 0.5, name: "é" }],
    });
    expect(nodes.get(6).clips).toMatchObject([
      { playAt: 0.25, sourceDuration: 1, source: { media: 77 } },
    ]);
  });

  test("project settings and curves", () => {
    const slots = new Int8Array(version <= 141 ? 7 : version <= 154 ? 19 : 24).fill(-1);
    slots[version <= 154 ? 5 : 6] = 0;
    if (version > 154) slots[12] = 1;
    const attenuation = [
      when(version > 136, u8(1)),
      u8(0, ...slots, 2),
      line(40),
      line(-1),
      u16(0),
    ];
    const settings = [
      when(version > 140, u16(1)),
      f32(-60),
      u16(32),
      when(version > 126, u16(0)),
      when(version > 154, f32(0)),
      zeros(16),
    ];
    const curves = Array.from({ length: version > 150 ? 12 : 6 }, (_, index) => [
      u8(index === 3),
      line(-1),
    ]);
    const bank = read(
      header(version),
      chunk("STMG", settings),
      chunk("ENVS", version > 154 ? u32(8) : curves),
      hierarchy(object(14, 8, attenuation), actorMixer(version, 5)),
    );
    expect(clean(bank).attenuations.get(8).curves.spread).toEqual(curve(40));
    expect(bank.settings).toEqual({
      filters: version > 140 ? "highest" : "sum",
      volumeThreshold: -60,
      maxVoices: 32,
      obstacleCurves: { occlusionVolume: curve(-1) },
    });
  });
});

test("bank names, and a source plug-in with its settings inline", () => {
  const silence = [u32(0x00650002), u8(0), u32(70, 0), u8(0), u32(12), f32(2, 0, 0)];
  const names = chunk("STID", [u32(1, 1, 11), u8(4), text("Main")]);
  const bank = clean(read(header(150), hierarchy(object(2, 5, silence, nodeBase(150))), names));
  expect(bank.bankNames).toEqual(new Map([[11, "Main"]]));
  expect(bank.nodes.get(5).source).toEqual({ kind: "plugin", plugin: 70, pluginType: 0x00650002 });
  expect(bank.plugins.get(70).block).toEqual(f32(2, 0, 0));
});

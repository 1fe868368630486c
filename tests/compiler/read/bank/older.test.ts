// What only banks before version 135 hold.
import { describe, expect, test } from "vitest";
import { nameToId } from "../../../../compiler/model/names.ts";
import { readTitle } from "../../../../compiler/read/index.ts";
import { goesElsewhere } from "../../../../compiler/lower/analysis/outputs.ts";
import { f32, f64, join, sized, u16, u32, u8 } from "../../../support/bank-writer/bytes.ts";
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

function clean(bank) {
  expect(bank.diagnostics).toEqual([]);
  return bank;
}

const mixerWith = (version, parts) =>
  clean(readObjects(version, actorMixer(version, 5, parts))).nodes.get(5);
const rtpc = (accumulation, code) => [
  u16(1),
  u32(40),
  u8(0, accumulation, code),
  u32(0),
  u8(0),
  u16(1),
  f32(0, 1),
  u32(9),
];

describe("positioning", () => {
  const path = [u8(3), u32(0, 1), f32(1, 2, 3), u32(500), u32(1, 0, 1), f32(0, 0, 0)];
  const placed = {
    spatialisation: "positionAndOrientation",
    attenuationEnabled: true,
    holdEmitter: false,
    holdListenerOrientation: false,
  };
  const attenuated = { ...placed, attenuation: 7 };
  const looping = { automation: { relativeTo: "listener", loops: true, continuous: true } };

  test.each([
    [125, "2D", u8(0x07), { panner: "direct", listenerRelative: true, attenuationEnabled: false }],
    [125, "2D with a panner", u8(0x0f), { panner: "balanceFade", spatialisation: "none" }],
    [125, "off", u8(0x05), { listenerRelative: false }],
    [125, "3D", [u8(0x13, 0x1d), u32(7)], attenuated],
    [125, "3D, set once", [u8(0x13, 0x19), u32(7)], { ...attenuated, holdEmitter: true }],
    [
      125,
      "3D but off",
      [u8(0x11, 0x1d), u32(7)],
      { listenerRelative: false, spatialisation: "none" },
    ],
    [125, "a path", [u8(0x13, 0x0f), u32(7), path], { ...attenuated, ...looping }],
    [128, "3D", [u8(0x13, 0x72), u32(7)], attenuated],
    [128, "3D by position", [u8(0x13, 0x71), u32(7)], { spatialisation: "position" }],
    [129, "a path", [u8(0x13, 0x1a), u32(7), path], { ...looping, holdListenerOrientation: true }],
    [132, "3D", u8(0x03, 0x02), placed],
    [132, "3D, set once", u8(0x03, 0x0a), { ...placed, holdEmitter: true }],
    [132, "a path", [u8(0x43, 0x22), path], { ...placed, ...looping }],
    [134, "3D", u8(0x03, 0x0a), placed],
    [134, "3D with no attenuation", u8(0x03, 0x02), { attenuationEnabled: false }],
  ])("version %i, %s", (version, _, positioning, expected) => {
    expect(mixerWith(version, { positioning }).positioning).toMatchObject(expected);
  });

  test("an RTPC between 2D and 3D drives the mix and the attenuation", () => {
    expect(mixerWith(128, { rtpcs: rtpc(1, 23) }).rtpcs).toMatchObject([
      { property: "spatialMix", curve: { points: [{ y: 100 }] } },
      { property: "attenuationEnabled", curve: { points: [{ y: 1 }] } },
    ]);
  });
});

test.each([
  [125, 0, 16, "replace", "instanceLimit"],
  [125, 1, 0, "add", "volume"],
  [126, 2, 13, "multiply", "playbackSpeed"],
  [128, 2, 47, "add", "userSend0LowPass"],
  [134, 2, 56, "add", "gameSendHighPass"],
  [135, 2, 56, "add", "gameSendLowPass"],
])(
  "an RTPC of version %i, with codes %i and %i",
  (version, joining, code, accumulation, property) => {
    expect(mixerWith(version, { rtpcs: rtpc(joining, code) }).rtpcs).toMatchObject([
      { accumulation, property },
    ]);
  },
);

test("a state of version 125 changes only the properties that its owner lists", () => {
  const states = [u8(1, 3, 1, 1), u32(30), u8(0, 1), u32(31, 4)];
  const values = object(1, 4, u8(3, 3, 16, 255), f32(40, 50, -1));
  const bank = clean(readObjects(125, values, actorMixer(125, 5, { states })));
  expect(bank.nodes.get(5).states[0].states).toEqual([{ id: 31, values: { lowPass: 40 } }]);
});

test("motion is passed over, and what plays it finds an empty node", () => {
  const motionBus = u32(9);
  const source = [u32(1), zeros(8), u32(0x01950005), zeros(10), sized(f32(1))];
  const objects = hierarchy(
    object(16, 9, zeros(30)),
    object(17, 6, source, nodeBase(125), motionBus),
    object(7, 5, nodeBase(125), motionBus, u32(1, 6)),
  );
  const { nodes, objectIds } = clean(read(header(125, 1), objects));
  expect(nodes.get(5).children).toEqual([6]);
  expect(nodes.get(6)).toMatchObject({ kind: "blend", children: [] });
  expect(objectIds).toEqual({ actorMixer: [5] });
});

test.each([
  [132, 0, "start"],
  [132, 8, "item"],
  [134, 0, "lastPlayed"],
])("a transition of version %i with playlist item %i", (version, jumpItem, jumpTo) => {
  const fade = u32(0, 4, 0);
  const jump = [u32(jumpItem), version > 132 ? u16(2) : []];
  const rule = [u32(1, 0, 1, 0), fade, u32(7, 0), u8(1), fade, u32(0), jump, u16(1), u8(1, 0, 0)];
  const music = [u8(0), nodeBase(version), u32(0), f64(1000, 0), f32(90), u8(4, 4, 1), u32(0)];
  const bank = clean(readObjects(version, object(13, 5, music, u32(1), rule, u32(0))));
  expect(bank.nodes.get(5).rules).toMatchObject([{ jumpItem, jumpTo, syncTo: "sameTime" }]);
});

test("the state that Wwise 2018.1 numbers 0 is None, in a bank and in its listing", async () => {
  const setState = object(3, 1, u16(0x1204), zeros(7), u32(nameToId("Life"), 0));
  const bank = join([header(132), hierarchy(setState, object(4, 9, u8(1), u32(1)))]);
  const listing = "State\tID\tName\tState Group\tNotes\n\t0\tNone\tMood\t\n";
  const { title } = await readTitle([
    { path: "Main.bnk", bytes: bank },
    { path: "Main.txt", bytes: Buffer.from(listing) },
  ]);
  expect(title.events.get(9).actions).toMatchObject([{ value: nameToId("None") }]);
  expect(title.stateGroups.get(nameToId("Mood")).values).toEqual([nameToId("None")]);
});

describe("the mixer", () => {
  const [MASTER, SECONDARY] = ["Master Audio Bus", "Master Secondary Bus"].map(nameToId);

  /** The delay on an aux bus is also an insert of the master bus where `shared`. */
  async function mixer(version, shared) {
    const [effectType, auxType] = version <= 126 ? [18, 20] : [16, 18];
    const bus = (type, id, parent, effect?) =>
      object(
        type,
        id,
        u32(parent),
        parent === 0 && version > 126 ? u32(0) : [],
        u8(0, 5),
        zeros(21),
        effect ? [u8(1, 0, 0), u32(effect), u8(1, 0)] : u8(0),
        zeros(10),
      );
    const block = [f32(0.5, 15, 25, 0), u8(1, 1)];
    const feedback = [u16(1), u8(1), version > 126 ? u8(2) : [], f32(30)];
    const objects = hierarchy(
      object(effectType, 7, u32(0x006a0003), sized(block), zeros(5), feedback),
      bus(8, SECONDARY, 0),
      bus(8, MASTER, 0, shared ? 7 : 0),
      bus(auxType, 3, MASTER, 7),
    );
    const { title, diagnostics } = await readTitle([
      { path: "Init.bnk", bytes: join([header(version), objects]) },
    ]);
    expect(diagnostics.filter(({ code }) => code.includes("SKIPPED"))).toEqual([]);
    const delayOn = (id) =>
      title.plugins.get(title.buses.get(id).effects.slots[0].plugin).known.settings;
    return { title, delayOn };
  }

  test.each([
    [125, 100],
    [128, 25],
  ])("in version %i, a delay on an aux bus is %i parts wet", async (version, wetDryMix) => {
    expect((await mixer(version, false)).delayOn(3)).toMatchObject({ wetDryMix, feedback: 30 });
  });

  test("in version 125, a ShareSet keeps its dry path as an insert", async () => {
    const { delayOn } = await mixer(125, true);
    expect([delayOn(3).wetDryMix, delayOn(MASTER).wetDryMix]).toEqual([100, 25]);
  });

  test("in version 125, the secondary bus does not reach the speakers", async () => {
    const { title } = await mixer(125, false);
    expect([MASTER, SECONDARY].map((id) => goesElsewhere(title, id))).toEqual([false, true]);
  });
});

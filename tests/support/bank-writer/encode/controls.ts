import type { Accumulation } from "../../../../compiler/model/values.ts";
import type { Bank } from "../bank.ts";
import { type Bytes, f32, list, u16, u32, u8, varint } from "../bytes.ts";
import { idOf } from "../project.ts";
import type { ControlsSpec, InputSpec, RtpcSpec } from "../spec/common.ts";
import { choice, curve, isLevel, syncPointId } from "./curves.ts";
import { useModulator } from "./modulators.ts";
import { PROPERTY_IDS } from "./properties.ts";

type Key = string | number;
type KeyIds = Partial<Record<string, number>>;

const INPUT_KINDS = ["parameter", "midi", "switch", "state", "modulator"];
const ACCUMULATIONS = ["none", "replace", "add", "multiply", "or", "max", "filter"];
const REPLACED = [
  "instanceLimit",
  "centerPercent",
  "spatialMix",
  "hdrRatio",
  "hdrRelease",
  "frequency",
  "waveform",
];

export function defaultAccumulation(key: Key): Accumulation {
  const name = String(key);
  if (/(low|high)Pass$/i.test(name)) return "filter";
  if (name.startsWith("bypass") || name === "attenuationEnabled") return "or";
  if (name === "playbackSpeed" || name === "playbackRate") return "multiply";
  return REPLACED.includes(name) ? "replace" : "add";
}

export const accumulationId = (accumulation: Accumulation): number =>
  choice(ACCUMULATIONS, accumulation);

function keyId(key: Key, ids: KeyIds): number {
  const id = ids[key] ?? Number(key);
  if (Number.isNaN(id)) throw new Error(`Version 150 has no known ID for "${key}". Give a number.`);
  return id;
}

/** An RTPC input's ID and kind. */
export function input(bank: Bank, spec: InputSpec): Bytes {
  const { kind, id } =
    "input" in spec
      ? spec.input
      : "modulator" in spec
        ? { kind: "modulator", id: useModulator(bank, spec.modulator) }
        : { kind: "parameter", id: bank.project.parameter(spec.parameter) };
  return [u32(id), u8(choice(INPUT_KINDS, kind))];
}

export function rtpcs(
  bank: Bank,
  owner: string,
  specs: RtpcSpec<Key>[] | undefined,
  ids: KeyIds = PROPERTY_IDS,
): Bytes {
  return list(u16, specs, (rtpc, index) => [
    input(bank, rtpc),
    u8(accumulationId(rtpc.accumulation ?? defaultAccumulation(rtpc.property))),
    varint(keyId(rtpc.property, ids)),
    u32(idOf(`${owner}/curve${index}`)),
    curve(rtpc, rtpc.property),
  ]);
}

/** Every property that some state changes. */
export function stateKeys({ states = {} }: ControlsSpec<Key>): string[] {
  return [
    ...new Set(Object.values(states).flatMap((group) => Object.values(group).flatMap(Object.keys))),
  ];
}

export function states(bank: Bank, spec: ControlsSpec<Key>): Bytes {
  return [
    list(varint, stateKeys(spec), (key) => [
      varint(keyId(key, PROPERTY_IDS)),
      u8(accumulationId(defaultAccumulation(key)), isLevel(key)),
    ]),
    list(varint, Object.entries(spec.states ?? {}), ([group, values]) => [
      u32(bank.project.group("state", group)),
      u8(syncPointId(spec.statesChangeAt?.[group] ?? "immediate")),
      list(varint, Object.entries(values), ([state, offsets]) => [
        u32(bank.project.value("state", group, state)),
        list(u16, Object.keys(offsets), (key) => u16(keyId(key, PROPERTY_IDS))),
        f32(...Object.values(offsets)),
      ]),
    ]),
  ];
}

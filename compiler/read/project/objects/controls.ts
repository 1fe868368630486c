import type { SyncGroup } from "../../../model/nodes.ts";
import type { Accumulation, Rtpc, RtpcInput, StateBinding } from "../../../model/values.ts";
import { SYNC_POINTS } from "../../bank/codes/timing.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import { defaultOf } from "../document/defaults.ts";
import type { Element } from "../document/element.ts";
import type { Reading } from "../reading.ts";
import { readCurve } from "./curves.ts";
import { midiInputId } from "./midi.ts";
import { MODULATOR_KINDS, readModulator } from "./modulator.ts";

/** The model's name for a property and how its controls sum; null for one that is never heard. */
export type ControlOf<Key extends string> = (
  name: string,
) => [Key, Accumulation] | null | undefined;

export function syncGroup(group: Authored | undefined): SyncGroup {
  return { kind: group?.tag === "StateGroup" ? "state" : "switch", id: group?.id ?? 0 };
}

export function readInput(reading: Reading, input: Authored): RtpcInput {
  if (input.tag in MODULATOR_KINDS) {
    return { kind: "modulator", id: reading.use(reading.objects.modulators, input, readModulator) };
  }
  if (input.tag.endsWith("Group")) return syncGroup(input);
  if (input.tag === "MidiParameter") return { kind: "midi", id: midiInputId(input) };
  return { kind: "parameter", id: input.id };
}

/** Before Wwise 2022.1, each property listed its own. */
function rtpcsOf(object: Authored): [name: string, rtpc: Authored][] {
  const older = [...object.properties].flatMap(([name, property]) =>
    object.inner("RTPCList/RTPC", property).map((rtpc): [string, Authored] => [name, rtpc]),
  );
  const listed = object.list("RTPC");
  return [...older, ...listed.map((rtpc): [string, Authored] => [rtpc.text("PropertyName"), rtpc])];
}

export function readRtpcs<Key extends string>(
  reading: Reading,
  object: Authored,
  controlOf: ControlOf<Key>,
): Rtpc<Key>[] {
  return rtpcsOf(object).flatMap(([name, rtpc]) => {
    const input = rtpc.reference("ControlInput");
    const drawn = rtpc.reference("Curve") ?? rtpc.inner("Curve")[0];
    const control = controlOf(name);
    if (!input?.included || !drawn || control === null) return [];
    if (!control) return ignore(object, `an RTPC on ${name}`) ?? [];
    const [property, accumulation] = control;
    const curve = readCurve(drawn);
    // A switch is either on or off.
    if (accumulation === "or") for (const point of curve.points) point.shape = "constant";
    return { property, input: readInput(reading, input), accumulation, curve };
  });
}

function groupsOf(object: Authored): { group?: Authored; changeAt: number }[] {
  const older = object.elements("StateInfo/StateGroupList/StateGroupInfo").map((info) => ({
    group: object.targets("StateGroupRef", info)[0],
    changeAt:
      object.inner("StateGroupInfo", info)[0]?.number("MusicSyncType") ||
      object.parse(info.attributes.MusicSyncType ?? "0", "MusicSyncType"),
  }));
  const listed = object.list("StateGroups").map((info) => ({
    group: info.reference("StateGroup"),
    changeAt: info.number("MusicSyncType"),
  }));
  return [...older, ...listed];
}

function stateValues<Key extends string>(
  object: Authored,
  entry: Element,
  controlOf: ControlOf<Key>,
): StateBinding<Key>["states"][number]["values"] {
  const [custom] = [...object.inner("CustomState", entry), ...object.inner("State", entry)];
  const values: StateBinding<Key>["states"][number]["values"] = {};
  // A state that is silent on a switch leaves it at its default, which may be on.
  for (const { attributes } of object.elements("StateInfo/StatePropertyList/Property")) {
    const { Name = "" } = attributes;
    const [key, accumulation] = controlOf(Name) ?? [];
    if (key && accumulation === "or" && defaultOf(object.tag, Name)) values[key] = 1;
  }
  for (const name of custom?.properties.keys() ?? []) {
    const [typed, control] = [custom.typed(name), controlOf(name)];
    if (typed === undefined || control === null) continue;
    if (control) values[control[0]] = custom.parse(typed, name);
    else ignore(object, `a state's ${name}`);
  }
  return values;
}

/** An effect slot has values of its own for the groups of the object that holds it: `subscriber`. */
export function readStates<Key extends string>(
  object: Authored,
  controlOf: ControlOf<Key>,
  subscriber: Authored = object,
): StateBinding<Key>[] {
  const entries = object
    .elements("StateInfo/CustomStateList/CustomState")
    .map((entry) => ({ entry, state: object.targets("StateRef", entry)[0] }));
  return groupsOf(subscriber).flatMap(({ group, changeAt }) => {
    if (!group?.included) return [];
    const states = entries
      .filter(({ state }) => state?.parent === group && state.included)
      .map(({ entry, state }) => ({ id: state.id, values: stateValues(object, entry, controlOf) }))
      .filter(({ values }) => Object.keys(values).length > 0);
    return { group: group.id, changeAt: SYNC_POINTS[changeAt] ?? "immediate", states };
  });
}

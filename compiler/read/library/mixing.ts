import type { Mixable } from "../../model/nodes.ts";
import { traitsOf } from "../../model/properties.ts";
import type { Curve, Property, Range, StateBinding } from "../../model/values.ts";
import { inputOf, type InputJson } from "./inputs.ts";
import { entriesOf, type Library } from "./library.ts";
import { readEffects } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { GainJson, MixJson, SendJson, StateValuesJson } from "./schema/mixing.ts";
import { curveOf } from "./units.ts";

/** On a bus, a gain is its fader. */
function volumeOf(object: Mixable): Property {
  return "ducks" in object ? "busVolume" : "volume";
}

/** Adds to a property. Several ranges become one, with the same extremes. */
export function add(
  object: Mixable,
  property: Property,
  value: number,
  ranges: (Range | undefined)[] = [],
  divisor = 1,
): void {
  if (value) object.properties[property] = (object.properties[property] ?? 0) + value / divisor;
  for (const range of ranges) {
    if (!range) continue;
    const { min = 0, max = 0 } = object.randomisers[property] ?? {};
    object.randomisers[property] = {
      min: min + range.min / divisor,
      max: max + range.max / divisor,
    };
  }
}

export function addCurve(
  library: Library,
  object: Mixable,
  property: Property,
  json: InputJson,
  curve: Curve,
  path: JsonPath,
): void {
  const input = inputOf(library, json, path);
  const { accumulation } = traitsOf(property)!;
  const global = json.scope === "global";
  if (input) object.rtpcs.push({ property, input, global, accumulation, curve });
}

/** A curve that scales as decibels holds gain less 1. */
function gainCurveOf({ points }: GainJson["gainCurves"][number]): Curve {
  return {
    scaling: points[0].gain === undefined ? "none" : "decibels",
    points: points.map(({ x, gain, gainDb, interpolation: shape }) => ({
      x,
      y: gainDb ?? gain! - 1,
      shape,
    })),
  };
}

export function addGain(library: Library, object: Mixable, json: GainJson, at: JsonPath): void {
  const volume = volumeOf(object);
  add(object, volume, json.gainDb, json.gainDbRanges);
  for (const [index, curve] of json.gainCurves.entries()) {
    addCurve(library, object, volume, curve, gainCurveOf(curve), [...at, "gainCurves", index]);
  }
  for (const [index, curve] of json.rtpcCurves.entries()) {
    const property = curve.property === "volume" ? volume : curve.property;
    addCurve(library, object, property, curve, curveOf(curve), [...at, "rtpcCurves", index]);
  }
}

export function stateValuesOf(
  object: Mixable,
  json: StateValuesJson,
): StateBinding<Property>["states"][number]["values"] {
  const { gainDb, pitchCents: pitch, lowPass, highPass } = json;
  const values = Object.entries({ [volumeOf(object)]: gainDb, pitch, lowPass, highPass });
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

export function setSends(library: Library, object: Mixable, sends: SendJson[], at: JsonPath): void {
  object.userSends = sends.map(({ targetBusId, gainDb, lowPass, highPass, dynamic }, slot) => {
    add(object, `userSend${slot}Volume` as Property, gainDb);
    add(object, `userSend${slot}LowPass` as Property, lowPass);
    add(object, `userSend${slot}HighPass` as Property, highPass);
    if (dynamic)
      library.lacks(
        "ducks" in object ? "bus" : "node",
        object.id,
        [...at, slot],
        "a level that varies",
      );
    return library.bus(targetBusId, [...at, slot, "targetBusId"])?.id ?? 0;
  });
}

/** What nodes, music and named buses share. */
export function addMix(library: Library, object: Mixable, json: MixJson, at: JsonPath): void {
  const { syncs } = library;
  addGain(library, object, json, at);
  add(object, "pitch", json.pitchCents);
  add(object, "lowPass", json.lowPass);
  add(object, "highPass", json.highPass);
  for (const { group: name, cases } of json.stateProperties) {
    const group = syncs.group("state", name);
    const states = entriesOf(cases).map(([state, values]) => ({
      id: syncs.value(group, state),
      values: stateValuesOf(object, values),
    }));
    object.states.push({ group: group.id, changeAt: "immediate", states });
  }
  if (json.effects) object.effects = readEffects(library, json.effects, [...at, "effects"]);
  if (json.sends) setSends(library, object, json.sends, [...at, "sends"]);
  if (json.gameSends !== undefined) object.usesGameSends = json.gameSends;
  if (json.limit) setLimit(object, json.limit);
}

export function setLimit(
  object: Mixable,
  { maxInstances, scope, behavior }: NonNullable<MixJson["limit"]>,
): void {
  const global = scope === "global" || "ducks" in object;
  object.limit = {
    ...object.limit,
    max: maxInstances,
    global,
    discardsNewest: behavior === "reject-newest",
  };
}

import type { Mixable } from "../../model/nodes.ts";
import { isProperty, traitsOf } from "../../model/properties.ts";
import type { Curve, Property, Range, StateBinding } from "../../model/values.ts";
import { rtpcOf, type InputJson } from "./inputs.ts";
import type { Library } from "./library.ts";
import { readEffects } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { GainJson, MixJson, SendJson, StateValuesJson } from "./schema/mixing.ts";
import { bindingOf } from "./states.ts";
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
  const { accumulation } = traitsOf(property)!;
  object.rtpcs.push(...rtpcOf(library, json, { property, accumulation, curve }, path));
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

/** The properties that a table gives. */
export function givenIn<Value>(table: Partial<Record<Property, Value>> = {}): [Property, Value][] {
  const entries = Object.entries(table) as [Property, Value | undefined][];
  return entries.filter(
    (entry): entry is [Property, Value] => isProperty(entry[0]) && entry[1] !== undefined,
  );
}

export function stateValuesOf(
  object: Mixable,
  json: StateValuesJson,
): StateBinding<Property>["states"][number]["values"] {
  const { gainDb, pitchCents: pitch, lowPass, highPass } = json;
  const values = { [volumeOf(object)]: gainDb, pitch, lowPass, highPass };
  return Object.fromEntries([...givenIn(values), ...givenIn(json.properties)]);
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
  addGain(library, object, json, at);
  add(object, "pitch", json.pitchCents);
  add(object, "lowPass", json.lowPass);
  add(object, "highPass", json.highPass);
  for (const given of json.stateProperties) {
    object.states.push(bindingOf(library, given, (values) => stateValuesOf(object, values)));
  }
  if (json.reflectionsBus) {
    object.reflectionsBus = library.bus(json.reflectionsBus, [...at, "reflectionsBus"])?.id;
  }
  if (json.effects) object.effects = readEffects(library, json.effects, [...at, "effects"]);
  if (json.sends) setSends(library, object, json.sends, [...at, "sends"]);
  if (json.gameSends !== undefined) object.usesGameSends = json.gameSends;
  if (json.limit) setLimit(object, json.limit);
  for (const [property, value] of givenIn(json.properties)) setProperty(object, property, value);
}

/** A level adds to what other keys gave. The rest replace their defaults. */
function setProperty(object: Mixable, property: Property, value: number): void {
  const { accumulation, default: usual } = traitsOf(property)!;
  if (!usual && ["add", "filter"].includes(accumulation)) add(object, property, value);
  else object.properties[property] = value;
}

export function setLimit(
  object: Mixable,
  {
    maxInstances,
    scope,
    behavior,
    overLimit,
    ignoresParent = false,
  }: NonNullable<MixJson["limit"]>,
): void {
  const global = scope === "global" || "ducks" in object;
  object.limit = {
    ...object.limit,
    max: maxInstances,
    global,
    discardsNewest: behavior === "reject-newest",
    usesVirtualBehaviour: overLimit === "virtual",
    ignoresParent,
  };
}

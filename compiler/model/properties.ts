/** How the states, curves and levels of one property combine. A filter follows the project. */
export type Accumulation = "replace" | "add" | "multiply" | "or" | "max" | "filter";

/** What a property acts on, which decides where lowering puts it. */
export type PropertyReach =
  /** Each voice, summed over its sound, the nodes above that and its buses. */
  | "voice"
  /** A bus's own fader. */
  | "fader"
  /** The way from a sound or a bus to its output bus. */
  | "output"
  | "userSend"
  | "gameSend"
  /** The dual-shelf filter on the way to the output bus, or on game-defined sends. */
  | "shelf"
  | "reflections"
  /** When a node, or a container's next child, starts. */
  | "start"
  | "priority"
  | "limit"
  | "music"
  /** A MIDI note, on its way down an instrument. */
  | "note"
  | "panner"
  /** Only a centre speaker. */
  | "center"
  | "position"
  | "attenuation"
  /** An automation path. */
  | "path"
  | "cone"
  | "hdrBus"
  | "hdrVoice"
  | "effects";

export interface PropertyTraits {
  unit: "dB" | "cents" | "s" | "%" | "";
  accumulation: Accumulation;
  reach: PropertyReach;
  /** Its value where an object stores none. */
  default: number;
  /** For a filter on a connection, the voice's own filter of that kind. */
  over?: "lowPass" | "highPass";
}

const level = { unit: "dB", accumulation: "add", default: 0 } as const;
const filter = { unit: "", accumulation: "filter", default: 0 } as const;
const time = { unit: "s", accumulation: "add", default: 0 } as const;
const amount = { unit: "", accumulation: "add", default: 0 } as const;
const exclusive = { unit: "", accumulation: "replace", default: 0 } as const;
const factor = { unit: "", accumulation: "multiply", default: 1 } as const;
const flag = { unit: "", accumulation: "or", default: 0 } as const;

type Connection<Name extends string, Reach> = Record<
  `${Name}${"Volume" | "LowPass" | "HighPass"}`,
  PropertyTraits & { reach: Reach }
>;

/** The level and two filters on a way to a bus. */
function connection<Name extends string, Reach extends PropertyReach>(
  name: Name,
  reach: Reach,
): Connection<Name, Reach> {
  return {
    [`${name}Volume`]: { ...level, reach },
    [`${name}LowPass`]: { ...filter, reach, over: "lowPass" },
    [`${name}HighPass`]: { ...filter, reach, over: "highPass" },
  } as Connection<Name, Reach>;
}

/** Every property of a node, a bus or an attenuation. Filters are 0 to 100. */
export const PROPERTIES = {
  volume: { ...level, reach: "voice" },
  pitch: { ...amount, unit: "cents", reach: "voice" },
  lowPass: { ...filter, reach: "voice" },
  highPass: { ...filter, reach: "voice" },
  makeUpGain: { ...level, reach: "voice" },
  busVolume: { ...level, reach: "fader" },
  ...connection("outputBus", "output"),
  ...connection("userSend0", "userSend"),
  ...connection("userSend1", "userSend"),
  ...connection("userSend2", "userSend"),
  ...connection("userSend3", "userSend"),
  ...connection("gameSend", "gameSend"),
  outputBusShelf: { ...level, reach: "shelf" },
  gameSendShelf: { ...level, reach: "shelf" },
  reflectionsSendVolume: { ...level, reach: "reflections" },
  initialDelay: { ...time, reach: "start" },
  transitionDuration: { ...time, reach: "start" },
  priority: { ...amount, default: 50, reach: "priority" },
  priorityDistanceOffset: { ...amount, default: -10, reach: "priority" },
  instanceLimit: { ...exclusive, reach: "limit" },
  playbackSpeed: { ...factor, reach: "music" },
  transposition: { ...amount, reach: "note" },
  velocityOffset: { ...amount, reach: "note" },
  panX: { ...amount, reach: "panner" },
  panY: { ...amount, reach: "panner" },
  panZ: { ...amount, reach: "panner" },
  centerPercent: { ...exclusive, reach: "center" },
  spatialMix: { ...exclusive, unit: "%", default: 100, reach: "position" },
  attenuationEnabled: { ...flag, default: 1, reach: "attenuation" },
  attenuationScale: { ...factor, reach: "attenuation" },
  positionX: { ...amount, reach: "path" },
  positionY: { ...amount, reach: "path" },
  positionZ: { ...amount, reach: "path" },
  coneInner: { ...amount, reach: "cone" },
  coneOuter: { ...amount, reach: "cone" },
  coneVolume: { ...level, reach: "cone" },
  coneLowPass: { ...amount, reach: "cone" },
  coneHighPass: { ...amount, reach: "cone" },
  hdrThreshold: { ...exclusive, unit: "dB", reach: "hdrBus" },
  hdrRatio: { ...exclusive, default: 100, reach: "hdrBus" },
  hdrRelease: { ...exclusive, unit: "s", reach: "hdrBus" },
  hdrActiveRange: { ...exclusive, unit: "dB", default: 12, reach: "hdrVoice" },
  bypassAllEffects: { ...flag, reach: "effects" },
} as const satisfies Record<string, PropertyTraits>;

type Listed = keyof typeof PROPERTIES;

export type PropertyReaching<Reach extends PropertyReach> = {
  [Name in Listed]: (typeof PROPERTIES)[Name]["reach"] extends Reach ? Name : never;
}[Listed];

/** What a node or a bus can have. Each effect slot has a bypass of its own. */
export type Property = Exclude<Listed, PropertyReaching<"cone">> | `bypassEffect${number}`;

/** Undefined for a name that is no property, such as one that a reader did not know. */
export function traitsOf(name: string): PropertyTraits | undefined {
  if (Object.hasOwn(PROPERTIES, name)) return PROPERTIES[name as Listed];
  return name.startsWith("bypassEffect") ? PROPERTIES.bypassAllEffects : undefined;
}

export function isProperty(name: string): name is Property {
  const reach = traitsOf(name)?.reach;
  return reach !== undefined && reach !== "cone";
}

/** In the table's order. */
export function propertiesReaching<Reach extends PropertyReach>(
  ...reaches: Reach[]
): PropertyReaching<Reach>[] {
  const names = Object.keys(PROPERTIES) as PropertyReaching<Reach>[];
  return names.filter((name) => reaches.some((reach) => reach === traitsOf(name)!.reach));
}

/** What an object stores for a property, else the default. */
export function storedValue(
  { properties }: { properties: Partial<Record<Property, number>> },
  property: Property,
): number {
  return properties[property] ?? traitsOf(property)!.default;
}

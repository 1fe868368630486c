import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition, SettingBounds } from "./definition.ts";
import { choice, level, percent, ranged } from "./fields.ts";
import { readLayout, type Layout } from "./layout.ts";

type Fields = Record<string, Field>;
type Bounds = SettingBounds<PluginSettings>;

/** What the filters may ring for, and the limiter's latency. */
const TAIL_SECONDS = 0.11;

const EQ_TYPES = [
  "none",
  "resonantLowPass",
  "resonantHighPass",
  "peaking",
  "highShelf",
  "lowShelf",
  "onePoleLowPass",
  "onePoleHighPass",
];
const WITH_GAIN = new Set<unknown>(["peaking", "highShelf", "lowShelf"]);

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name}${index + 1}`);
}

const EQ_BANDS = numbered("eq", 6);
const BANDS = numbered("band", 4);
const CROSSOVERS = numbered("crossover", 3);
/** Left, right, centre, the sides, the backs, four heights, and the LFE. */
const VOLUMES = numbered("volume", 12);

function forEach<Value>(
  names: string[],
  entriesOf: (name: string, index: number) => Record<string, Value>,
): Record<string, Value> {
  return Object.assign({}, ...names.map(entriesOf));
}

function hertz(initial: number): Field {
  return ranged(initial, 10, 24000, "Hz");
}

const fields: Fields = {
  eqOn: { default: true },
  eqCount: ranged(4, 1, 6),
  ...forEach<Field>(EQ_BANDS, (band, index) => ({
    [`${band}On`]: { default: index < 4 },
    [`${band}Type`]: { default: EQ_TYPES[[5, 3, 3, 4, 3, 3][index]], choices: EQ_TYPES },
    [`${band}Frequency`]: hertz([100, 200, 500, 1000, 3000, 6000][index]),
    [`${band}Gain`]: level(0, 20, -20),
    [`${band}Q`]: ranged(1, 0.1, 12),
  })),
  compressorOn: { default: true },
  bandCount: ranged(4, 1, 4),
  linkMode: { default: "all", choices: ["none", "all", "partial"] },
  linkStrength: percent(0),
  linkPairs: { default: false },
  ...forEach(CROSSOVERS, (name, index) => ({ [name]: hertz([150, 1000, 6000][index]) })),
  ...forEach<Field>(BANDS, (band) => ({
    [`${band}On`]: { default: true },
    [`${band}Threshold`]: level(0, 0, -60),
    [`${band}Ratio`]: ranged(1, 1, 30),
    [`${band}Attack`]: ranged(0.01, 0.01, 0.5, "s"),
    [`${band}Release`]: ranged(0.1, 0.01, 5, "s"),
    [`${band}Gain`]: level(0, 18, -18),
    [`${band}Knee`]: level(0, 20, 0),
  })),
  volumeOn: { default: true },
  ...forEach(VOLUMES, (name) => ({ [name]: level(0, 12, -100) })),
  limiterOn: { default: true },
  limiterMode: choice(["soft", "hard", "advanced"]),
  limiterThreshold: level(0, 0, -30),
  limiterAttack: ranged(0, 0, 2.6, "ms"),
  limiterRelease: ranged(0, 0, 5, "s"),
  limiterGain: level(0, 30, 0),
  limiterLink: { default: true },
};

function stored(type: Layout[string], keys: string[]): Layout {
  return Object.fromEntries(keys.map((key) => [key, type]));
}

function partsOf(names: string[], ...parts: string[]): string[] {
  return names.flatMap((name) => parts.map((part) => name + part));
}

const LAYOUT: Layout = {
  ...stored("u8", ["eqOn", "compressorOn", "volumeOn", "limiterOn"]),
  eqCount: "u32",
  ...stored("u8", partsOf(EQ_BANDS, "On")),
  ...forEach<Layout[string]>(EQ_BANDS, (band) => ({
    [`${band}Type`]: "u32",
    ...stored("f32", partsOf([band], "Frequency", "Gain", "Q")),
  })),
  bandCount: "u32",
  linkMode: "u32",
  linkStrength: "f32",
  linkPairs: "u8",
  ...stored("u8", partsOf(BANDS, "On")),
  ...stored("f32", CROSSOVERS),
  ...stored("f32", partsOf(BANDS, "Threshold", "Ratio", "Attack", "Release", "Gain", "Knee")),
  ...stored("f32", VOLUMES),
  limiterMode: "u32",
  ...stored("f32", partsOf(["limiter"], "Threshold", "Attack", "Release", "Gain")),
  limiterLink: "u8",
};

function isEqBandHeard(bounds: Bounds, band: string, index: number): boolean {
  const { highest, varying } = bounds;
  const onlyScales = WITH_GAIN.has(highest[`${band}Type`]) && !varying.has(`${band}Type`);
  if (onlyScales && isAlways(bounds, `${band}Gain`, 0)) return false;
  return Boolean(highest.eqOn && highest[`${band}On`]) && index < Number(highest.eqCount);
}

function unused(bounds: Bounds): string[] {
  const { compressorOn, bandCount, volumeOn, limiterOn } = bounds.highest;
  const count = compressorOn ? Number(bandCount) : 0;
  const idle = [
    ...EQ_BANDS.filter((band, index) => !isEqBandHeard(bounds, band, index)),
    ...BANDS.slice(count),
    ...CROSSOVERS.slice(Math.max(count - 1, 0)),
    ...(compressorOn ? [] : ["link", "bandCount"]),
  ];
  return [
    ...Object.keys(fields).filter((key) => idle.some((start) => key.startsWith(start))),
    ...VOLUMES.filter((key) => !volumeOn || isAlways(bounds, key, 0)),
    ...(limiterOn ? [] : partsOf(["limiter"], "Mode", "Threshold", "Attack", "Release", "Gain")),
  ];
}

export const masteringSuite: PluginDefinition = {
  pluginType: 0x00ba0003,
  name: "masteringSuite",
  label: "Mastering Suite",
  role: "effect",
  fields,
  fixed: true,
  parameterIds: {},
  read: (block) => readLayout(block, LAYOUT, fields),
  unused,
  isNeutral: (bounds) =>
    !bounds.highest.compressorOn &&
    !bounds.highest.limiterOn &&
    !EQ_BANDS.some((band, index) => isEqBandHeard(bounds, band, index)) &&
    (!bounds.highest.volumeOn || VOLUMES.every((key) => isAlways(bounds, key, 0))),
  seconds: () => TAIL_SECONDS,
};

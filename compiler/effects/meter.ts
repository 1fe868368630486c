import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";

const fields: Record<string, Field> = {
  attack: { default: 0, min: 0, max: 10, unit: "s" },
  release: { default: 0.1, min: 0, max: 10, unit: "s" },
  min: { default: -48, min: -96.3, max: 0, unit: "dB" },
  max: { default: 0, min: -96.3, max: 12, unit: "dB" },
  hold: { default: 0, min: 0, max: 10, unit: "s" },
  infiniteHold: { default: false },
  mode: { default: "peak", choices: ["peak", "rms"] },
  scope: { default: "global", choices: ["global", "emitter"] },
  applyDownstreamVolume: { default: false },
  parameter: { default: 0, min: 0, max: 0xffffffff },
};

const LEVELS: Layout = { attack: "f32", release: "f32", min: "f32", max: "f32", hold: "f32" };
const OUTPUT: Layout = { mode: "u8", scope: "u8", applyDownstreamVolume: "u8", parameter: "u32" };
const FROM_VERSION_172: Layout = {
  mode: "u8",
  scope: "u8",
  mixdownConfiguration: "u32",
  applyDownstreamVolume: "u8",
  infiniteHold: "u8",
  parameter: "u32",
  // A bank has placed the last three. The first two were 0 in it, and are in the order they act.
  attack: "f32",
  hold: "f32",
  release: "f32",
  min: "f32",
  max: "f32",
};
/** A little over the three measurements that the meter takes to notice silence and settle. */
const SETTLING_SECONDS = 0.031;

export const meter: PluginDefinition = {
  pluginType: 0x00810003,
  name: "meter",
  label: "Wwise Meter",
  role: "effect",
  fields,
  parameterIds: {},
  read(block) {
    const beforeVersion144 = readLayout(block, { ...LEVELS, ...OUTPUT }, fields);
    if (beforeVersion144) return { ...beforeVersion144, infiniteHold: false };
    return (
      readLayout(block, { ...LEVELS, infiniteHold: "u8", ...OUTPUT }, fields) ??
      readLayout(block, FROM_VERSION_172, fields)
    );
  },
  isNeutral: (bounds) => isAlways(bounds, "parameter", 0),
  // It runs on until its parameter has fallen to the minimum.
  seconds({ lowest, highest }) {
    const span = Math.max(0, Number(highest.max) - Number(lowest.min));
    const fall = Number(highest.hold) + (span / 10) * Number(highest.release);
    return (lowest.infiniteHold ? 0 : fall) + SETTLING_SECONDS;
  },
};

import type { PluginSettings } from "../model/plugins.ts";
import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { type Layout, layoutSize, readLayout } from "./layout.ts";
import { level, ranged, PROCESS_LFE } from "./fields.ts";
import { LONGEST_FRAME } from "./loop-tail.ts";

const fields: Record<string, Field> = {
  reverbTime: ranged(4, 0.1, 10, "s"),
  hfRatio: ranged(2, 0.5, 10),
  delayCount: ranged(8, 4, 16),
  dryLevel: level(-96.3),
  wetLevel: level(-35),
  preDelay: ranged(0, 0, 1, "s"),
  ...PROCESS_LFE,
  delays: { default: [], min: 1, max: 35, unit: "ms" },
};

const LAYOUT: Layout = {
  reverbTime: "f32",
  hfRatio: "f32",
  delayCount: "u32",
  dryLevel: "f32",
  wetLevel: "f32",
  preDelay: "f32",
  processLfe: "u8",
  customDelays: "u32",
};

function read(block: Uint8Array): PluginSettings | undefined {
  const size = layoutSize(LAYOUT);
  const head = readLayout(block.subarray(0, size), LAYOUT, fields);
  if (!head || ![4, 8, 12, 16].includes(Number(head.delayCount))) return undefined;
  const { customDelays, ...settings } = head;
  const count = customDelays ? Number(settings.delayCount) : 0;
  const layout = Object.fromEntries(
    Array.from({ length: count }, (_, line) => [line, "f32"] as const),
  );
  const delays = readLayout<Record<string, number>>(block.subarray(size), layout, {});
  return delays && (customDelays ? { ...settings, delays: Object.values(delays) } : settings);
}

export const matrixReverb: PluginDefinition = {
  pluginType: 0x00730003,
  name: "matrixReverb",
  label: "Wwise Matrix Reverb",
  role: "effect",
  fields,
  parameterIds: { 4: "wetLevel" },
  read,
  isNeutral: (bounds) => isAlways(bounds, "dryLevel", 0) && Number(bounds.highest.wetLevel) <= -96,
  seconds: ({ highest }) => Number(highest.reverbTime) + LONGEST_FRAME,
};

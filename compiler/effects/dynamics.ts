import { isAlways } from "./bounds.ts";
import type { Field, PluginDefinition } from "./definition.ts";
import { OUTPUT_GAIN, PROCESS_LFE } from "./fields.ts";
import { type Layout, readLayout } from "./layout.ts";
import { SIDECHAIN, unusedSidechain } from "./sidechain.ts";

type Defaults = Record<"threshold" | "ratio" | "release", number>;

/** What Compressor, Expander and Peak Limiter share. They differ in their third setting. */
export function dynamicsDefinition(
  defaults: Defaults,
  third: "attack" | "lookAhead",
  ownFields: Record<string, Field>,
): Pick<PluginDefinition, "role" | "fields" | "parameterIds" | "read"> {
  const fields: Record<string, Field> = {
    threshold: { default: defaults.threshold, min: -96.3, max: 0, unit: "dB" },
    ratio: { default: defaults.ratio, min: 1, max: 50 },
    release: { default: defaults.release, min: 0, max: 2, unit: "s" },
    outputGain: OUTPUT_GAIN,
    channelLink: { default: true },
    ...PROCESS_LFE,
    ...ownFields,
  };
  const layout: Layout = {
    threshold: "f32",
    ratio: "f32",
    [third]: "f32",
    release: "f32",
    outputGain: "f32",
    processLfe: "u8",
    channelLink: "u8",
  };
  return {
    role: "effect",
    fields,
    parameterIds: { 0: "threshold", 1: "ratio", 2: third, 3: "release", 4: "outputGain" },
    read: (block) => readLayout(block, layout, fields),
  };
}

/** From Wwise 2025.1. What the link's percentage does is not documented, and it is 0 by default. */
const WITH_SIDECHAIN: Layout = {
  threshold: "f32",
  ratio: "f32",
  attack: "f32",
  release: "f32",
  outputGain: "f32",
  channelLinkPercentage: "f32",
  processLfe: "u8",
  channelLink: "u8",
  isGlobal: "u8",
  sidechain: "u32",
};

/** A Compressor or an Expander, which follow the RMS level and delay nothing. */
export function rmsDynamicsDefinition(
  defaults: Defaults,
  keyed: "keyedCompressor" | "keyedExpander",
): Omit<PluginDefinition, "pluginType" | "name" | "label"> {
  const shared = dynamicsDefinition(defaults, "attack", {
    attack: { default: 0.1, min: 0, max: 2, unit: "s" },
    ...SIDECHAIN,
  });
  return {
    ...shared,
    read(block) {
      const newer = readLayout(block, WITH_SIDECHAIN, shared.fields);
      if (!newer) return shared.read(block);
      return { ...newer, sidechainScope: newer.isGlobal ? "global" : "emitter" };
    },
    unused: unusedSidechain,
    variant: ({ sidechain }) => (sidechain ? keyed : undefined),
    isNeutral: (bounds) => isAlways(bounds, "ratio", 1) && isAlways(bounds, "outputGain", 0),
    seconds: () => 0,
  };
}

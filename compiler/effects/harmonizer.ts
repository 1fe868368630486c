import type { Field, PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { choice, level, ranged } from "./fields.ts";
import {
  filterFields,
  filterLayout,
  INPUTS,
  isOnlyDry,
  ringSeconds,
  unusedFilterSettings,
} from "./shift.ts";

const VOICES = ["voice1", "voice2"];
/** The unit rounds its window, and keeps it to at least 64 frames at the lowest rates. */
const ROUNDING_SECONDS = 0.006;

function voiceFields(voice: string, on: boolean): Record<string, Field> {
  return {
    [`${voice}On`]: { default: on },
    [`${voice}Pitch`]: ranged(0, -2400, 2400, "cents"),
    [`${voice}Gain`]: level(0, 24, -96),
    ...filterFields(`${voice}Filter`),
  };
}

function voiceLayout(voice: string): Layout {
  return {
    [`${voice}On`]: "u8",
    [`${voice}Pitch`]: "f32",
    [`${voice}Gain`]: "f32",
    ...filterLayout(`${voice}Filter`),
  };
}

const fields = {
  ...voiceFields("voice1", true),
  ...voiceFields("voice2", false),
  input: choice(INPUTS),
  dryLevel: level(0, 24, -96),
  wetLevel: level(0, 24, -96),
  windowSize: ranged(1024, 256, 4096, "frames"),
  delayDry: { default: true },
  processLfe: { default: false },
};

const LAYOUT: Layout = {
  ...voiceLayout("voice1"),
  ...voiceLayout("voice2"),
  input: "u32",
  dryLevel: "f32",
  wetLevel: "f32",
  windowSize: "u32",
  processLfe: "u8",
  delayDry: "u8",
};

export const harmonizer: PluginDefinition = {
  pluginType: 0x008a0003,
  name: "harmonizer",
  label: "Wwise Harmonizer",
  role: "effect",
  fields,
  parameterIds: {},
  read: (block) => readLayout(block, LAYOUT, fields),
  unused: (bounds) =>
    VOICES.flatMap((voice) =>
      bounds.highest[`${voice}On`]
        ? unusedFilterSettings(bounds, `${voice}Filter`)
        : Object.keys(voiceLayout(voice)),
    ),
  isNeutral: isOnlyDry,
  seconds: (bounds) =>
    (2 * Number(bounds.highest.windowSize)) / 48000 +
    ROUNDING_SECONDS +
    Math.max(...VOICES.map((voice) => ringSeconds(bounds, `${voice}Filter`))),
};

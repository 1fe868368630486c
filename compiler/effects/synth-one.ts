import type { Field, PluginDefinition } from "./definition.ts";
import { type Layout, readLayout } from "./layout.ts";
import { choice, frequency, level, ranged } from "./fields.ts";

function oscillatorFields(name: string): Record<string, Field> {
  return {
    [`${name}Waveform`]: choice(["sine", "triangle", "square", "saw"]),
    [`${name}Invert`]: { default: false },
    [`${name}Transpose`]: ranged(0, -3600, 3600, "cents"),
    [`${name}Level`]: level(-6, 24, -96),
    [`${name}Pwm`]: ranged(50, 0, 100, "%"),
  };
}

function oscillatorLayout(name: string): Layout {
  return {
    [`${name}Waveform`]: "u8",
    [`${name}Invert`]: "u8",
    [`${name}Transpose`]: "i32",
    [`${name}Level`]: "f32",
    [`${name}Pwm`]: "f32",
  };
}

const fields = {
  frequencyMode: choice(["base", "midiNote"]),
  baseFrequency: frequency(1000),
  operation: choice(["add", "ring"]),
  outputLevel: level(0, 24, -96),
  noiseColor: choice(["white", "pink", "red", "purple"]),
  noiseLevel: level(-96, 24, -96),
  fmAmount: ranged(0, 0, 100),
  oversampling: { default: true },
  ...oscillatorFields("osc1"),
  ...oscillatorFields("osc2"),
};

const LAYOUT: Layout = {
  frequencyMode: "u8",
  baseFrequency: "f32",
  operation: "u8",
  outputLevel: "f32",
  noiseColor: "u8",
  noiseLevel: "f32",
  fmAmount: "f32",
  oversampling: "u8",
  ...oscillatorLayout("osc1"),
  ...oscillatorLayout("osc2"),
};

function oscillatorIds(name: string, first: number): Record<number, string> {
  const settings = ["Waveform", "Transpose", "Level", "Pwm", "Invert"];
  return Object.fromEntries(settings.map((setting, index) => [first + index, name + setting]));
}

/** Banks have shown 2, 4, 10, 13 and 17. The others fill the gaps exactly, in the block's order. */
const PARAMETER_IDS = {
  1: "frequencyMode",
  2: "baseFrequency",
  3: "operation",
  4: "outputLevel",
  5: "noiseColor",
  6: "noiseLevel",
  ...oscillatorIds("osc1", 7),
  ...oscillatorIds("osc2", 12),
  17: "fmAmount",
  18: "oversampling",
};

export const synthOne: PluginDefinition = {
  pluginType: 0x00940002,
  name: "synthOne",
  label: "Wwise Synth One",
  role: "source",
  fields,
  parameterIds: PARAMETER_IDS,
  read: (block) => readLayout(block, LAYOUT, fields),
  seconds: () => null,
};

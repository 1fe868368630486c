import type { Field } from "./definition.ts";
import { percent } from "./fields.ts";
import type { Layout } from "./layout.ts";

/** The oscillator that Flanger and Tremolo share. */
export const LFO_LAYOUT: Layout = {
  depth: "f32",
  frequency: "f32",
  waveform: "u32",
  smoothing: "f32",
  pulseWidth: "f32",
  phaseOffset: "f32",
  spreadMode: "u32",
  phaseSpread: "f32",
};

export function lfoFields(depth: number): Record<string, Field> {
  return {
    depth: percent(depth),
    frequency: { default: 1, min: 0.002, max: 20000, unit: "Hz" },
    waveform: { default: "sine", choices: ["sine", "triangle", "square", "sawUp", "sawDown"] },
    smoothing: percent(0),
    pulseWidth: percent(50),
    phaseOffset: { default: 0, min: -180, max: 180, unit: "degrees" },
    spreadMode: { default: "leftRight", choices: ["leftRight", "frontRear", "circular", "random"] },
    phaseSpread: { default: 0, min: 0, max: 180, unit: "degrees" },
  };
}

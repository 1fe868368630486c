import type { Field } from "./definition.ts";

export const OUTPUT_GAIN: Field = { default: 0, min: -24, max: 24, unit: "dB" };

export function percent(value: number): Field {
  return { default: value, min: 0, max: 100, unit: "%" };
}

import type { Field } from "./definition.ts";

export const OUTPUT_GAIN: Field = { default: 0, min: -24, max: 24, unit: "dB" };

export function percent(value: number): Field {
  return { default: value, min: 0, max: 100, unit: "%" };
}

export function ranged(initial: number, min: number, max: number, unit?: string): Field {
  return { default: initial, min, max, ...(unit && { unit }) };
}

/** A level whose lowest value is silence. */
export function level(initial: number, max: number = 0, min: number = -96.3): Field {
  return ranged(initial, min, max, "dB");
}

export function frequency(initial: number): Field {
  return ranged(initial, 20, 20000, "Hz");
}

/** The first choice is the default. */
export function choice(choices: readonly string[]): Field {
  return { default: choices[0], choices };
}

export const PROCESS_LFE = { processLfe: { default: true } };

/** Of RoomVerb and Convolution Reverb. */
export const SPEAKER_LEVELS = {
  centerInputLevel: level(0),
  lfeInputLevel: level(-96.3),
  rearLevel: level(0),
  centerLevel: level(0),
  lfeLevel: level(-96.3),
};

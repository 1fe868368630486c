import { traitsOf } from "../model/properties.ts";
import type { Randomised } from "../model/values.ts";

export function rounded(value: number): string {
  return String(Number(value.toFixed(3)));
}

export function seconds(value: number): string {
  return `${rounded(value)} s`;
}

/** "outputBusLowPass" becomes "output bus low pass". */
export function words(identifier: string): string {
  return identifier.replace(/(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Z])/g, " ").toLowerCase();
}

/** A unit as it follows a number. */
export function suffix(unit = ""): string {
  return unit && unit !== "%" ? ` ${unit}` : unit;
}

export function unitOf(property: string): string {
  return suffix(traitsOf(property)?.unit);
}

export function randomised({ value, random }: Randomised, unit: string): string {
  if (!random || random.min === random.max) return `${rounded(value)}${unit}`;
  return `${rounded(value + random.min)} to ${rounded(value + random.max)}${unit} at random`;
}

export function propertyValue(property: string, value: Randomised): string {
  return `${words(property)} ${randomised(value, unitOf(property))}`;
}

export function isSet({ value, random }: Randomised): boolean {
  return value !== 0 || (random !== undefined && random.min !== random.max);
}

/** Nothing for the ordinary single pass. */
export function looping(loops: Randomised): string | false {
  if (loops.value === 0) return "loops endlessly";
  return (
    (loops.value !== 1 || loops.random !== undefined) && `plays ${randomised(loops, " times")}`
  );
}

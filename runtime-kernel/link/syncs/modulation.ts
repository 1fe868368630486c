import unit from "#unit/modulators/modulation";
import type { Modifier } from "../records.ts";
import type { RtpcSettings } from "./rtpc.ts";

/** An RTPC whose input is a modulator. */
export function modulation(settings: RtpcSettings): Modifier {
  return { unit, ...settings };
}

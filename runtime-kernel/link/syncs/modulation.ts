import unit from "#unit/modulators/modulation";
import type { Modifier } from "../records.ts";
import { rtpcSettings, type WrittenRtpc } from "./rtpc.ts";

/** An RTPC whose input is a modulator. */
export function modulation(settings: WrittenRtpc): Modifier {
  return { unit, ...rtpcSettings(settings) };
}

import unit from "#unit/mixing/hdr";
import type { Feature, Modifier, Parameter } from "../records.ts";

export interface HdrSettings {
  /** In dB. */
  readonly hdrThreshold: number;
  readonly hdrRatio: number;
  /** Seconds to fall to 1/e of the distance in dB or, if `linear`, to fall 10 dB. */
  readonly hdrRelease: number;
  readonly linear?: boolean;
  /** Receives the top of the window. */
  readonly output?: { readonly parameter: Parameter; readonly min: number; readonly max: number };
  readonly modifiers?: readonly Modifier[];
}

/** Lets the loudest voice of a bus push the others down, by their levels and not their samples. */
export function hdr(settings: HdrSettings): Feature {
  return { kind: "hdr", unit, ...settings };
}

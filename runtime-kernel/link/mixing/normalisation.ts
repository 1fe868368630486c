import unit from "#unit/mixing/normalisation";
import type { Feature } from "../records.ts";
import { preloadNothing, type Measured } from "./measured.ts";

export interface NormalisationSettings {
  /** In dB. */
  readonly gains: Measured<number>;
}

/** Gives each media its loudness and downmix gains, unseen by the volume threshold and HDR. */
export function normalisation(settings: NormalisationSettings): Feature {
  return { kind: "normalisation", unit, preload: preloadNothing, ...settings };
}

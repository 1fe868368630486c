import type { SourceLink } from "../records.ts";

/** What the compiler measured of each media that a sound or music track can play. */
export type Measured<Value> = readonly (readonly [source: SourceLink, value: Value])[];

/** Measurements only match media, so loading them must not bring in every language's. */
export function preloadNothing(): [] {
  return [];
}

import unit from "#unit/mixing/hdr-envelope";
import type { Feature, Modifier } from "../records.ts";
import { preloadNothing, type Measured } from "./measured.ts";

export interface HdrEnvelopeSettings {
  /** Levels in dB under the peak, for equal parts of the media. */
  readonly envelopes: Measured<readonly number[]>;
  /** The voice moves the window only while it is within this many dB of its peak. */
  readonly hdrActiveRange: number;
  readonly modifiers?: readonly Modifier[];
}

/** Lets an HDR window fall as a loud sound dies away. */
export function hdrEnvelope(settings: HdrEnvelopeSettings): Feature {
  return { kind: "hdrEnvelope", unit, preload: preloadNothing, ...settings };
}

import type { MediaShape } from "../../../model/media.ts";
import type { PluginSettings } from "../../../model/plugins.ts";
import type { CurvePoint, CurveShape } from "../../../model/values.ts";
import type { ChannelLayout } from "../../media/channels.ts";

export interface Fade {
  frames: number;
  shape: CurveShape;
}

export interface RenderedEffect {
  /** Its constructor in `bankroll/v2`. */
  name: string;
  settings: PluginSettings;
  /** The fingerprint of its impulse response, where it has one. */
  response?: string;
}

/**
 * All that is done to an original, in order, as plain data: with the original's content it settles
 * the result. Frames count at the original's rate.
 */
export interface Recipe {
  /** The part that is kept. The end is exclusive. */
  trim: { start: number; end: number };
  fadeIn?: Fade;
  fadeOut?: Fade;
  /** Its frames count from the trimmed start. */
  crossfade?: Fade & { start: number; end: number };
  /** For each channel made, the gain of each of the original's. */
  matrix?: number[][];
  /** The original's speakers, where `matrix` is only their downmix to stereo, which surround skips. */
  wide?: ChannelLayout;
  removesDc?: boolean;
  /** For an impulse response: dB, and a low-pass filter's hertz, over the original's seconds. */
  level?: CurvePoint[];
  lowPass?: { points: CurvePoint[]; poles: number };
  effects: RenderedEffect[];
  /** The length once the effects have had their tails. */
  frames: number;
  /** The rate that the samples are made at, which `shape` may relabel. */
  sampleRate: number;
  bits: number;
  /** How the original is measured, and how far above the usual its target is, in dB. */
  loudness: { momentary: boolean; offset: number };
  shape: MediaShape;
}

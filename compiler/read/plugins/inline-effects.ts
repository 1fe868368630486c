import type { PluginDefinition } from "./definition.ts";
import { compressor } from "./compressor.ts";
import { delay } from "./delay.ts";
import { expander } from "./expander.ts";
import { flanger } from "./flanger.ts";
import { gain } from "./gain.ts";
import { guitarDistortion } from "./guitar-distortion.ts";
import { meter } from "./meter.ts";
import { parametricEq } from "./parametric-eq.ts";
import { peakLimiter } from "./peak-limiter.ts";
import { stereoDelay } from "./stereo-delay.ts";
import { tremolo } from "./tremolo.ts";

export const inlineEffects: readonly PluginDefinition[] = [
  compressor,
  delay,
  expander,
  flanger,
  gain,
  guitarDistortion,
  meter,
  parametricEq,
  peakLimiter,
  stereoDelay,
  tremolo,
];

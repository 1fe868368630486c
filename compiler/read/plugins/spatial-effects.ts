import type { PluginDefinition } from "./definition.ts";
import { convolutionReverb } from "./convolution-reverb.ts";
import { harmonizer } from "./harmonizer.ts";
import { matrixReverb } from "./matrix-reverb.ts";
import { pitchShifter } from "./pitch-shifter.ts";
import { roomVerb } from "./room-verb.ts";
import { timeStretch } from "./time-stretch.ts";

export const spatialEffects: PluginDefinition[] = [
  convolutionReverb,
  harmonizer,
  matrixReverb,
  pitchShifter,
  roomVerb,
  timeStretch,
];

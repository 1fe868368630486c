export { convolutionReverb, type ConvolutionReverbSettings } from "./convolution-reverb.ts";
export { harmonizer, type HarmonizerSettings } from "./harmonizer.ts";
export { matrixReverb, type MatrixReverbSettings } from "./matrix-reverb.ts";
export { pitchShifter, type PitchShifterSettings } from "./pitch-shifter.ts";
export { roomVerb, type RoomVerbSettings } from "./room-verb.ts";
export { timeStretch, type TimeStretchSettings } from "./time-stretch.ts";

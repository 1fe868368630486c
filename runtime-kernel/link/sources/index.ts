export { audioInput, type AudioInputSettings } from "./audio-input.ts";
export { motionSource, type MotionSourceSettings } from "./motion-source.ts";
export { silence, type SilenceSettings } from "./silence.ts";
export { sine, type SineSettings } from "./sine.ts";
export { synthOne, type SynthOneSettings } from "./synth-one.ts";
export { toneGenerator, type ToneGeneratorSettings } from "./tone-generator.ts";
export { wind, type WindSettings } from "./wind.ts";
export { woosh, type WooshSettings } from "./woosh.ts";

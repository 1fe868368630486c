// With all of the browser's API, so that this module can stand in for `bankroll`.
export * from "../host/index.ts";
export { createAudio, interceptAudio } from "./create-audio.ts";
export { createHeadlessAudio, type HeadlessAudio, type HeadlessOptions } from "./headless.ts";
export { loadHrtf, setHrtf } from "./hrtf.ts";
export type { HeardSound } from "./heard-sound.ts";
export { encodeFloatWav } from "./encode-wav.ts";

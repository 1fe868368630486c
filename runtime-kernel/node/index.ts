export { createHeadlessAudio, type HeadlessAudio, type HeadlessOptions } from "./headless.ts";
export { encodeFloatWav } from "./wav.ts";

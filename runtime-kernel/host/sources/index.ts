export type { Dialogue } from "../../link/containers/dialogue.ts";
export type { ExternalSource } from "../../link/containers/external-source.ts";
export { postExternal, type ExternalAudio } from "./post-external.ts";
export { speak, type SpeakOptions } from "./speak.ts";

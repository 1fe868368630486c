export type { MusicEvents, MusicMoment } from "../../link/music/reports.ts";
export { musicPosition } from "./music-position.ts";
export { onMusic, type MusicCallbackOptions, type MusicCallbacks } from "./on-music.ts";
export { postTrigger } from "./post-trigger.ts";

export { clipAutomation } from "./clip-automation.ts";
export { musicPlaylist } from "./playlist.ts";
export { musicSegment, musicSpeed, musicTrack } from "./segment.ts";
export type { MusicOption } from "./shapes.ts";
export { stateDelays } from "./state-delays.ts";
export { musicStingers } from "./stingers.ts";
export { musicSwitch } from "./switch.ts";
export { trackSwitch } from "./track-switch.ts";
export { triggerAction } from "./trigger-action.ts";

export { clipAutomation } from "./clip-automation.ts";
export { musicPlaylist, type PlaylistItem } from "./playlist.ts";
export {
  musicSegment,
  musicSpeed,
  musicTrack,
  type MusicClip,
  type MusicMeter,
  type MusicTrack,
  type SpeedSettings,
} from "./segment.ts";
export type { Edges, MusicFade, MusicOption, Timing, TransitionRule } from "./shapes.ts";
export { stateDelays } from "./state-delays.ts";
export { musicStingers } from "./stingers.ts";
export { musicSwitch } from "./switch.ts";
export { trackSwitch } from "./track-switch.ts";
export { triggerAction } from "./trigger-action.ts";

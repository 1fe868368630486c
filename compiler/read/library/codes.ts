// Each list is in the order of Carbon's numbers for it. A library may give the name instead.

export { CURVE_SHAPES, PLAYLIST_MODES, SYNC_POINTS } from "../bank/codes/timing.ts";

export const GROUP_KINDS = ["switch", "state"] as const;
export const TRACK_MODES = ["normal", "random", "sequence", "switch"] as const;
export const TREE_MODES = ["bestMatch", "weighted"] as const;
export const JUMPS = ["start", "item", "lastPlayed", "afterLastPlayed"] as const;
export const ENTRIES = [
  "entryCue",
  "sameTime",
  "randomCue",
  "randomCustomCue",
  "lastExitPosition",
] as const;

import type { Bus, CurveShape, Linked, Node, NodeSettings } from "../records.ts";
import type { UnitCode } from "../unit.ts";

/** Where in the music something may happen. */
export type SyncPoint =
  | "immediate"
  | "nextGrid"
  | "nextBar"
  | "nextBeat"
  | "nextCue"
  | "nextCustomCue"
  | "entryCue"
  | "exitCue";

export interface Timing {
  readonly at: SyncPoint;
  /** The ID of the only custom cue's name that counts. */
  readonly cue?: number;
}

/** In seconds. A fade-in starts `offset` after the sync point, and a fade-out ends there. */
export interface MusicFade {
  readonly time?: number;
  readonly offset?: number;
  readonly curve?: CurveShape;
}

/** How the two ends of a piece of music meet what is next to them. */
export interface Edges {
  readonly fadeIn?: MusicFade;
  readonly fadeOut?: MusicFade;
  readonly skipsPreEntry?: boolean;
  readonly skipsPostExit?: boolean;
}

export interface TransitionRule extends Edges {
  /** IDs of nodes, or of their ancestors; 0 is nothing. Anything by default. */
  readonly sources?: readonly number[];
  readonly destinations?: readonly number[];
  /** The exit cue by default. */
  readonly exit?: Timing;
  /** The entry cue by default. */
  readonly syncTo?: "sameTime" | "randomCue" | "randomCustomCue" | "lastExitPosition";
  /** The ID of the name that a random cue must have, or "source" for that of the cue left at. */
  readonly entryCue?: number | "source";
  /** A playlist item's ID, or a place from memory. The playlist's start by default. */
  readonly jumpTo?: number | "lastPlayed" | "afterLastPlayed";
  /** The transition segment. */
  readonly bridge?: Edges & { readonly segment: Node };
}

/** An optional part of music, which ships only with the nodes that have it. */
export interface MusicOption extends Linked {
  readonly unit: UnitCode;
}

export interface MusicSettings extends NodeSettings {
  /** An action on this bus reaches the whole timeline, and not only the voices of the moment. */
  readonly bus: Bus;
  readonly stingers?: MusicOption;
}

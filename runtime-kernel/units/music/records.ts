import type { Engine, Live, NodeRecord, Voice } from "../../engine/index.ts";
import type { PlaylistItem } from "../../link/music/playlist.ts";
import type { MusicClip, MusicTrack, SegmentSettings } from "../../link/music/segment.ts";
import type { MusicSettings, TransitionRule } from "../../link/music/shapes.ts";
import type { Conductor } from "./conductor.ts";
import type { Part } from "./part.ts";
import type { Stamp } from "./stamp.ts";

export type MusicRecord = NodeRecord & Live<MusicSettings>;
export type SegmentRecord = NodeRecord & Live<SegmentSettings>;
export type TrackRecord = Live<MusicTrack>;
export type ClipRecord = Live<MusicClip>;
export type ItemRecord = Live<PlaylistItem>;
export type RuleRecord = Live<TransitionRule>;

/** What music's units export, beside the engine's own interface. Each has only what it needs. */
interface MusicUnit {
  /** A segment, playlist or switch container. */
  createPart(node: object, conductor: Conductor, parent?: Part): Part;
  /** A track that chooses its own sub-tracks. */
  createTrack(track: TrackRecord, stamp: Stamp): Part;
  /** A MIDI clip, which plays from the music time `from` at the earliest. */
  createClip(clip: ClipRecord, stamp: Stamp, take: Part, from: number): Part;
  /** `start` gives the clip's, in music time. Returns what to call on each update. */
  automate(automation: object, voice: Voice, conductor: Conductor, start: () => number): () => void;
  /** Stingers and delayed states, which serve all the music of an engine. */
  install(engine: Engine): void;
}

export function unitOf(record: { readonly unit?: object }): MusicUnit {
  return record.unit as MusicUnit;
}

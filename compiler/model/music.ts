import type { DecisionTree, NodeBase, Source, SyncGroup } from "./nodes.ts";
import type { CurvePoint, CurveShape, Id, Randomised, SyncPoint } from "./values.ts";

export interface Meter {
  tempo: number;
  beatsPerBar: number;
  beatValue: number;
  gridPeriod: number;
  gridOffset: number;
}

export interface Stinger {
  trigger: Id;
  /** 0 is nothing, which hides an ancestor's stinger. */
  segment: Id;
  playAt: SyncPoint;
  /** The ID of a cue's name; 0 is any. */
  cueFilter: Id;
  dontRepeatFor: number;
  allowsNextSegment: boolean;
}

export interface MusicBase extends NodeBase {
  children: Id[];
  /** Present where it overrides the parent's, and on every root. */
  meter?: Meter;
  stingers: Stinger[];
}

export interface Cue {
  id: Id;
  time: number;
  name?: string;
}

export interface MusicSegment extends MusicBase {
  kind: "musicSegment";
  duration: number;
  /** In stored order: the entry cue is first and the exit cue last. */
  cues: Cue[];
}

export interface MusicFade {
  time: number;
  curve: CurveShape;
  offset: number;
}

export interface Clip {
  subTrack: number;
  /** An audio or MIDI clip has a source; an event clip has an event. */
  source?: Source;
  event?: Id;
  playAt: number;
  beginTrim: number;
  endTrim: number;
  sourceDuration: number;
  /** x is seconds from the trimmed start; y is as stored. */
  automation: {
    kind: "volume" | "lowPass" | "highPass" | "fadeIn" | "fadeOut";
    points: CurvePoint[];
  }[];
}

export interface MusicTrack extends NodeBase {
  kind: "musicTrack";
  mode: "normal" | "random" | "sequence" | "switch";
  subTracks: number;
  clips: Clip[];
  lookAhead: number;
  /** As a sound's. */
  release?: number;
  switching?: {
    group: SyncGroup;
    defaultValue: Id;
    /** The value that plays each sub-track. */
    values: Id[];
    exitAt: SyncPoint;
    cueFilter: Id;
    fadeOut: MusicFade;
    fadeIn: MusicFade;
  };
}

export interface TransitionRule {
  sources: (Id | "any" | "nothing")[];
  destinations: (Id | "any" | "nothing")[];
  exitAt: SyncPoint;
  exitCueFilter: Id;
  playsPostExit: boolean;
  fadeOut: MusicFade;
  syncTo: "entryCue" | "sameTime" | "randomCue" | "randomCustomCue" | "lastExitPosition";
  entryCueFilter: Id;
  matchesSourceCueName: boolean;
  jumpTo: "start" | "item" | "lastPlayed" | "afterLastPlayed";
  jumpItem: Id;
  playsPreEntry: boolean;
  fadeIn: MusicFade;
  bridge?: {
    segment: Id;
    fadeIn: MusicFade;
    fadeOut: MusicFade;
    playsPreEntry: boolean;
    playsPostExit: boolean;
  };
}

export interface PlaylistItem {
  id: Id;
  /** A leaf has a segment; a group has a mode and items. */
  segment?: Id;
  mode?: "sequenceContinuous" | "sequenceStep" | "randomContinuous" | "randomStep";
  items: PlaylistItem[];
  /** 0 is endless. */
  loops: Randomised;
  weight: number;
  avoidRepeats: number;
  shuffles: boolean;
}

export interface MusicPlaylist extends MusicBase {
  kind: "musicPlaylist";
  rules: TransitionRule[];
  root?: PlaylistItem;
}

export interface MusicSwitch extends MusicBase {
  kind: "musicSwitch";
  rules: TransitionRule[];
  continuesAcrossChanges: boolean;
  tree: DecisionTree;
}

export type MusicNode = MusicSegment | MusicTrack | MusicPlaylist | MusicSwitch;

import unit from "#unit/music/segment";
import type { Action, Modifier, Node, SoundSettings, SourceLink } from "../records.ts";
import type { MusicOption, MusicSettings } from "./shapes.ts";

/** Times are seconds from the start of the segment. */
export interface MusicClip {
  readonly subTrack?: number;
  readonly start: number;
  /** An event clip has an action, and nothing more. */
  readonly action?: Action;
  readonly source?: SourceLink;
  readonly end?: number;
  /** How far into its source it starts. */
  readonly offset?: number;
  /** The source's length, where the clip runs past it and so repeats it. */
  readonly period?: number;
  readonly automation?: MusicOption;
}

export interface TrackSettings extends Omit<SoundSettings, "source"> {
  readonly clips: readonly MusicClip[];
  /** How one of `subTracks` is chosen each time the segment plays. All play by default. */
  readonly order?: "random" | "sequence";
  readonly subTracks?: number;
  readonly switching?: MusicOption;
}

export interface MusicTrack extends TrackSettings {
  readonly kind: "node";
}

/** Lengths in seconds. */
export interface MusicMeter {
  readonly tempo: number;
  readonly beat: number;
  readonly bar: number;
  readonly grid: number;
  readonly gridOffset?: number;
}

export interface MusicCue {
  /** The ID of its name. */
  readonly id: number;
  readonly time: number;
  readonly name?: string;
}

/** One node's factor of the playback speed. */
export interface SpeedSettings {
  readonly id: number;
  readonly playbackSpeed: number;
  readonly modifiers?: readonly Modifier[];
}

export interface SegmentSettings extends MusicSettings {
  readonly name?: string;
  /** The IDs of the containers above it, which transition rules may name. */
  readonly ancestors?: readonly number[];
  readonly duration: number;
  readonly entry?: number;
  readonly exit: number;
  /** The custom cues, earliest first. */
  readonly cues?: readonly MusicCue[];
  readonly meter: MusicMeter;
  /** The longest that one of its streamed tracks asks for. */
  readonly lookAhead?: number;
  readonly speeds?: readonly SpeedSettings[];
  readonly stateDelays?: MusicOption;
  readonly tracks: readonly MusicTrack[];
}

export function musicSegment(settings: SegmentSettings): Node {
  return { kind: "node", unit, ...settings };
}

export function musicTrack(settings: TrackSettings): MusicTrack {
  return { kind: "node", ...settings };
}

export function musicSpeed(settings: SpeedSettings): SpeedSettings & { kind: "node" } {
  return { kind: "node", ...settings };
}

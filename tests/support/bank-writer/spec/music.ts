import type {
  Clip,
  Meter,
  MusicFade,
  MusicTrack,
  PlaylistItem,
  TransitionRule,
} from "../../../../compiler/model/music.ts";
import type { SyncPoint } from "../../../../compiler/model/values.ts";
import type { Point, Ref, SourceSpec, Value } from "./common.ts";
import type { NodeBaseSpec, TreeSpec } from "./nodes.ts";

export type FadeSpec = Partial<MusicFade>;

export interface StingerSpec {
  trigger: string;
  /** null hides an ancestor's stinger. */
  segment: Ref | null;
  /** "immediate" by default. */
  playAt?: SyncPoint;
  cueFilter?: string;
  dontRepeatFor?: number;
  /** True by default. */
  allowsNextSegment?: boolean;
}

export interface MusicBaseSpec extends NodeBaseSpec {
  /** Overrides the parent's. By default 120 BPM in 4/4, with a grid of 1 s. */
  meter?: Partial<Meter>;
  stingers?: StingerSpec[];
}

export type ClipSpec = (SourceSpec | { event: Ref }) & {
  subTrack?: number;
  playAt?: number;
  beginTrim?: number;
  /** Negative to shorten. */
  endTrim?: number;
  /** By default the length of `samples`. */
  sourceDuration?: number;
  /** Volume is in dB, filters 0 to 100 and fades linear gain. */
  automation?: Partial<Record<Clip["automation"][number]["kind"], Point[]>>;
};

export interface TrackSpec extends NodeBaseSpec {
  kind: "musicTrack";
  clips: ClipSpec[];
  /** By default "switch" with `switching`, otherwise "normal". */
  mode?: MusicTrack["mode"];
  /** By default as many as the clips use. */
  subTracks?: number;
  /** By default 0.1 s if any clip is streamed, otherwise 0. */
  lookAhead?: number;
  switching?: {
    group: string;
    defaultValue?: string;
    /** The value that plays each sub-track. */
    values: string[];
    /** "exitCue" by default. */
    exitAt?: SyncPoint;
    cueFilter?: string;
    fadeOut?: FadeSpec;
    fadeIn?: FadeSpec;
  };
}

export interface SegmentSpec extends MusicBaseSpec {
  kind: "musicSegment";
  children?: TrackSpec[];
  /** By default the end of the last clip, or the exit cue if that is later. */
  duration?: number;
  /** The entry cue's time; 0 by default. */
  entry?: number;
  /** The exit cue's time; the duration by default. */
  exit?: number;
  cues?: { time: number; name?: string }[];
}

type RuleOptions = Pick<
  TransitionRule,
  "exitAt" | "playsPostExit" | "syncTo" | "matchesSourceCueName" | "jumpTo" | "playsPreEntry"
>;

/** By default: any to any, exit cue to entry cue, with post-exit and pre-entry. */
export interface RuleSpec extends Partial<RuleOptions> {
  /** Nodes, "any" or "nothing". */
  sources?: Ref[];
  destinations?: Ref[];
  exitCueFilter?: string;
  entryCueFilter?: string;
  /** A playlist item's name. */
  jumpItem?: Ref;
  fadeOut?: FadeSpec;
  fadeIn?: FadeSpec;
  bridge?: {
    segment: Ref;
    fadeIn?: FadeSpec;
    fadeOut?: FadeSpec;
    playsPreEntry?: boolean;
    playsPostExit?: boolean;
  };
}

/** A leaf has a `segment`; a group has `items`, where a bare name is a leaf. */
export interface PlaylistItemSpec extends Partial<
  Pick<PlaylistItem, "mode" | "weight" | "avoidRepeats" | "shuffles">
> {
  name?: string;
  segment?: Ref;
  items?: (Ref | PlaylistItemSpec)[];
  /** 0 is endless. */
  loops?: Value;
}

export interface PlaylistSpec extends MusicBaseSpec {
  kind: "musicPlaylist";
  children: SegmentSpec[];
  /** These follow the default rule, which every container has first. */
  rules?: RuleSpec[];
  /** By default a continuous sequence of the children, played once. */
  root?: PlaylistItemSpec;
}

export interface MusicSwitchSpec extends MusicBaseSpec, TreeSpec {
  kind: "musicSwitch";
  children: (SegmentSpec | PlaylistSpec | MusicSwitchSpec)[];
  /** These follow the default rule, which every container has first. */
  rules?: RuleSpec[];
  /** True by default. */
  continuesAcrossChanges?: boolean;
}

export type MusicSpec = TrackSpec | SegmentSpec | PlaylistSpec | MusicSwitchSpec;

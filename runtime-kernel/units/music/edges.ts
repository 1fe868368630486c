import { shaped } from "../../engine/index.ts";
import type { Edges, MusicFade } from "../../link/music/shapes.ts";
import type { CurveShape } from "../../link/records.ts";
import type { Conductor } from "./conductor.ts";
import type { SegmentRecord } from "./records.ts";

/** Times that differ by less than this fall on one frame. */
export const TOLERANCE = 0.5;

export interface Fade {
  readonly start: number;
  readonly end: number;
  readonly curve?: CurveShape;
}

/** How a part begins, in music time. */
export interface Entry {
  /** When it becomes active. */
  readonly sync: number;
  /** How far into its first segment it is then; the entry cue by default. */
  readonly position?: number;
  /** When it starts to sound. */
  readonly from: number;
  readonly fade?: Fade;
}

/** How a part ends, in music time. */
export interface Exit {
  readonly sync: number;
  /** When it is cut off; Infinity where it plays out. */
  readonly until: number;
  readonly playsPostExit: boolean;
  readonly fade?: Fade;
}

export function progressOf({ start, end, curve }: Fade, time: number): number {
  if (time >= end) return 1;
  return time <= start ? 0 : shaped(curve, (time - start) / (end - start));
}

function fadeInAt(conductor: Conductor, sync: number, fade?: MusicFade): Fade | undefined {
  const start = sync + conductor.frames(fade?.offset);
  return fade && { start, end: start + conductor.frames(fade.time), curve: fade.curve };
}

/** The pre-entry plays only when entering at the entry cue, which is with no `position`. */
export function entryAt(
  conductor: Conductor,
  sync: number,
  segment: SegmentRecord | undefined,
  { fadeIn, skipsPreEntry }: Edges = {},
  position?: number,
): Entry {
  const fade = fadeInAt(conductor, sync, fadeIn);
  if (position !== undefined) return { sync, position, from: fade?.start ?? sync, fade };
  const earliest = skipsPreEntry ? sync : sync - conductor.frames(segment?.entry);
  return { sync, from: Math.max(earliest, fade?.start ?? earliest), fade };
}

export function exitAt(
  conductor: Conductor,
  sync: number,
  { fadeOut, skipsPostExit }: Edges,
  atExitCue: boolean,
): Exit {
  const playsPostExit = !skipsPostExit;
  if (!fadeOut) return { sync, until: atExitCue && playsPostExit ? Infinity : sync, playsPostExit };
  const end = sync + conductor.frames(fadeOut.offset);
  const fade = { start: end - conductor.frames(fadeOut.time), end, curve: fadeOut.curve };
  return { sync, until: end, playsPostExit, fade };
}

/** The first moment at which an entry or an exit can be heard. */
export function onsetOf(edge: Entry | Exit): number {
  return Math.min(edge.sync, edge.fade?.start ?? Infinity, "from" in edge ? edge.from : Infinity);
}

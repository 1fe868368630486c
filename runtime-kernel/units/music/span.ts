import type { Timing } from "../../link/music/shapes.ts";
import { TOLERANCE } from "./edges.ts";
import type { Part } from "./part.ts";
import type { Stamp } from "./stamp.ts";

/** A stretch of the effective chain in which one segment, or nothing, is active. */
export interface Span {
  /** The innermost part that it belongs to. */
  readonly owner: Part;
  readonly stamp?: Stamp;
  readonly start: number;
  readonly end: number;
}

export function nextSpan(chain: Part, { end }: Span): Span | undefined {
  return end < Infinity ? chain.spanAt(end) : undefined;
}

/** The first of `origin`, `origin + period` and so on that is not before `from`. */
export function nextMultiple(origin: number, period: number, from: number): number {
  if (period < 1) return Math.max(origin, from);
  return origin + Math.max(Math.ceil((from - TOLERANCE - origin) / period), 0) * period;
}

function firstPoint(stamp: Stamp, { at, cue }: Timing, from: number): number | undefined {
  const { conductor, entryTime, exitTime, node } = stamp;
  const { beat, bar, grid, gridOffset } = node.meter;
  const every = (period: number, offset?: number): number =>
    nextMultiple(entryTime + conductor.frames(offset), conductor.frames(period), from);
  const customCue = (): number | undefined =>
    node.cues
      ?.filter(({ id }) => !cue || id === cue)
      .map(({ time }) => stamp.timeOf(time))
      .find((time) => time >= from - TOLERANCE);
  switch (at) {
    case "immediate":
      return from;
    case "nextBeat":
      return every(beat);
    case "nextBar":
      return every(bar);
    case "nextGrid":
      return every(grid, gridOffset);
    case "nextCustomCue":
      return customCue();
    case "nextCue":
      return Math.min(customCue() ?? Infinity, exitTime);
    case "entryCue":
      return entryTime;
    case "exitCue":
      return exitTime;
  }
}

/** The first sync point of a span that is not before `earliest`. Nothing can be left at any time. */
export function syncPointIn(span: Span, timing: Timing, earliest: number): number | undefined {
  const from = Math.max(earliest, span.start);
  const time = span.stamp ? firstPoint(span.stamp, timing, from) : from;
  const fits = time !== undefined && time >= from - TOLERANCE && time <= span.end + TOLERANCE;
  return fits ? time : undefined;
}

/** Returns a test of whether the segment that a sync point was found in is still there. */
export function anchor(chain: Pick<Part, "spanAt">, span: Span, sync: number): () => boolean {
  const { stamp, start, end } = span;
  const origin = stamp?.origin;
  const probe = Math.max(Math.min(sync, end - TOLERANCE), start);
  return () => chain.spanAt(probe).stamp === stamp && stamp?.origin === origin;
}

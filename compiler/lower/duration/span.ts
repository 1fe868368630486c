import type { Event } from "../../model/events.ts";

/** What is known of how long something lasts once it has been started. */
export interface Span {
  /** An upper bound; Infinity where none can be proved. */
  seconds: number;
  /** It may be authored to go on until it is stopped. Without this, Infinity is only ignorance. */
  endless: boolean;
  /** The longest that initial delays can hold back its first sound. */
  delay: number;
  /** The longest release that any of its sounds asks for. */
  release: number;
}

export const INSTANT: Span = { seconds: 0, endless: false, delay: 0, release: 0 };
export const ENDLESS: Span = { ...INSTANT, seconds: Infinity, endless: true };
export const UNPROVED: Span = { ...INSTANT, seconds: Infinity };

/**
 * Each length is rounded to a frame, so this is allowed wherever lengths are laid end to end: two
 * frames at 22,050 Hz.
 */
export const JOIN_SECONDS = 2 / 22_050;

/** Of things that start together, or of which any one is chosen. */
export function longest(spans: readonly Span[]): Span {
  return spans.reduce(
    (most, span) => ({
      seconds: Math.max(most.seconds, span.seconds),
      endless: most.endless || span.endless,
      delay: Math.max(most.delay, span.delay),
      release: Math.max(most.release, span.release),
    }),
    INSTANT,
  );
}

export function delayed(span: Span, seconds: number): Span {
  return { ...span, seconds: span.seconds + seconds, delay: span.delay + seconds };
}

/** An upper bound on an event that a music clip posts; null when no end can be proved. */
export type EventSeconds = (event: Event) => number | null;

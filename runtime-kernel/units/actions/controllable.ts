import type { Playback } from "../../engine/index.ts";

/**
 * What a node player may add to its playback, so that Break, Seek and the game's controls reach it.
 * Pausing needs nothing: it shifts the playback's `tasks` and `timers`, and raises its `lag`.
 */
export interface Controllable extends Playback {
  /** Starts nothing after what is sounding now. Break then goes on to its children. */
  break?(): void;
  /** `position` is seconds, or a fraction of 1 when `relative`. Seek leaves its children to it. */
  seek?(position: number, relative: boolean, snapsToMarker: boolean): void;
  /** Seek reaches neither it nor anything under it. */
  unseekable?: boolean;
  /** In seconds. It stands for its children's positions. */
  position?(): number | undefined;
  /** A source plug-in's frames so far, and those to come: Infinity while that is unknown. */
  progress?: { readonly made: number; left(): number };
  /** It stands still. Only pausing sets this. */
  frozen?: boolean;
  /** Called when `frozen` has changed. */
  pauseChanged?(): void;
}

/** Whether it stands still. While it is fading out before a pause, it does not yet. */
export function isPaused(playback: Controllable): boolean {
  return !!playback.frozen;
}

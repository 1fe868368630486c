import unit from "#unit/controls/seek";
import { selectionOf, type Controlled, type ControlOptions } from "./selection.ts";

export interface SeekOptions extends ControlOptions {
  /** The position is a fraction of each sound's length, from 0 to 1. */
  fraction?: boolean;
  /** Goes to the marker, or the music cue, nearest the position. */
  snapToMarker?: boolean;
}

/** Moves what is playing to a position, in seconds. One that is not finite is ignored. */
export function seek(target: Controlled, position: number, options: SeekOptions = {}): void {
  if (!Number.isFinite(position)) return;
  const { fraction: relative, snapToMarker: snapsToMarker } = options;
  const place = { position: Math.max(position, 0), relative, snapsToMarker };
  target.session.send([unit, selectionOf(target, options), place]);
}

import unit from "#unit/controls/seek";
import { BOOLEAN } from "../checks.ts";
import { isUsable, within } from "../numbers.ts";
import { EVENT } from "../record-rules.ts";
import { control, selectionOf } from "./selection.ts";
import type { Controlled, ControlOptions } from "./selection.ts";

/** Past the end of anything, and still a whole number of frames. */
const MAX_SECONDS = 1e9;

export interface SeekOptions extends ControlOptions {
  /** The position is a fraction of each sound's length, from 0 to 1. */
  fraction?: boolean;
  /** Goes to the marker, or the music cue, nearest the position. */
  snapToMarker?: boolean;
}

/** Moves what is playing to a position, in seconds. One that is not finite is ignored. */
export function seek(target: Controlled, position: number, options: SeekOptions = {}): void {
  const selection = selectionOf("seek", target, options, {
    event: EVENT,
    fraction: BOOLEAN,
    snapToMarker: BOOLEAN,
  });
  if (!isUsable(target.session, "seek", "position", position)) return;
  const { fraction: relative, snapToMarker: snapsToMarker } = options;
  const place = { position: within(position, 0, MAX_SECONDS), relative, snapsToMarker };
  control(target, [unit, selection, place]);
}

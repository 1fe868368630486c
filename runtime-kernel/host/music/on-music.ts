import unit from "#unit/music/callbacks";
import type { MusicEvents } from "../../link/music/reports.ts";
import type { Playing } from "../handles.ts";

export type MusicCallbacks = {
  readonly [Type in keyof MusicEvents]?: (event: MusicEvents[Type]) => void;
};

export interface MusicCallbackOptions {
  /** How many seconds before its time each callback is sent: 0.05 by default. */
  readonly lead?: number;
}

/** Calls back ahead of the beats, cues and transitions of an event's music. Returns the way to stop. */
export function onMusic(
  playing: Playing,
  callbacks: MusicCallbacks,
  { lead = 0.05 }: MusicCallbackOptions = {},
): () => void {
  if (!(lead >= 0 && lead <= 10))
    throw new RangeError("onMusic() takes a lead of 0 to 10 seconds.");
  const { session } = playing;
  const id = ++session.lastId;
  const name = `music${id}`;
  const forget = (): void => void delete session.handlers[name];
  session.handlers[name] = (type: keyof MusicEvents, event: never) => callbacks[type]?.(event);
  session.send([unit, id, playing.id, Object.keys(callbacks), lead]);
  void playing.ended.then(forget);
  return () => {
    forget();
    session.send([unit, id, playing.id]);
  };
}

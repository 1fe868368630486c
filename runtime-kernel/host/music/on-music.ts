import unit from "#unit/music/callbacks";
import type { MusicEvents } from "../../link/music/reports.ts";
import { check, checkOptions, FUNCTION, numberFrom, type Rules } from "../checks.ts";
import { PLAYING } from "../handle-rules.ts";
import type { Playing } from "../handles.ts";
import { latest } from "../latest.ts";

export type MusicCallbacks = {
  readonly [Type in keyof MusicEvents]?: (event: MusicEvents[Type]) => void;
};

export interface MusicCallbackOptions {
  /** How many seconds before its time each callback is sent: 0.05 by default. */
  readonly lead?: number;
}

const CALLBACKS: Rules<MusicCallbacks> = {
  beat: FUNCTION,
  bar: FUNCTION,
  grid: FUNCTION,
  entry: FUNCTION,
  exit: FUNCTION,
  cue: FUNCTION,
  syncPoint: FUNCTION,
  playlistChoice: FUNCTION,
};

/** Calls back ahead of the beats, cues and transitions of an event's music. Returns the way to stop. */
export function onMusic(
  playing: Playing,
  callbacks: MusicCallbacks,
  options: MusicCallbackOptions = {},
): () => void {
  check("onMusic", "playing", playing, PLAYING);
  checkOptions("onMusic", callbacks, CALLBACKS, "callbacks");
  checkOptions("onMusic", options, { lead: numberFrom(0, 10) });
  const { lead = 0.05 } = options;
  const { session } = playing;
  const id = ++session.lastId;
  const from = latest(session.time, playing.time);
  const name = `music${id}`;
  const forget = (): void => void delete session.handlers[name];
  session.handlers[name] = (type: keyof MusicEvents, event: never) => callbacks[type]?.(event);
  playing.send([unit, id, playing.id, Object.keys(callbacks), lead]);
  void playing.ended.then(forget);
  return () => {
    forget();
    session.sendAt(from, [unit, id, playing.id]);
  };
}

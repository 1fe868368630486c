import type { Engine, PlayingEvent } from "../../engine/index.ts";

/** The playing events that a game's call is about. With no field, it is all of them. */
export interface Selection {
  readonly playing?: number;
  readonly emitter?: number;
  /** An event's ID. */
  readonly event?: number;
}

export function selected(engine: Engine, { playing, emitter, event }: Selection): PlayingEvent[] {
  return [...engine.events.values()].filter(
    (candidate) =>
      (playing === undefined || candidate.id === playing) &&
      (emitter === undefined || candidate.emitter.id === emitter) &&
      (event === undefined || candidate.record.id === event),
  );
}

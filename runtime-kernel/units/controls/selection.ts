import type { Engine, PlayingEvent } from "../../engine/index.ts";
import type { Selection } from "../../link/protocol.ts";

export type { Selection };

export function selected(engine: Engine, { playing, emitter, event }: Selection): PlayingEvent[] {
  return engine.events.filter(
    (candidate) =>
      (playing === undefined || candidate.id === playing) &&
      (emitter === undefined || candidate.emitter.id === emitter) &&
      (event === undefined || candidate.record.id === event),
  );
}

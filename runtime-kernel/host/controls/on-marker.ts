import unit from "#unit/controls/markers";
import { check, FUNCTION } from "../checks.ts";
import { PLAYING } from "../handle-rules.ts";
import type { Playing } from "../handles.ts";

export interface Marker {
  readonly label: string;
  /** Seconds into the media. */
  readonly position: number;
  /** When it sounds, in seconds on the context's clock. */
  readonly time: number;
}

/** Calls back for each marker that its sounds pass. Returns a function that cancels that. */
export function onMarker(playing: Playing, callback: (marker: Marker) => void): () => void {
  check("onMarker", "playing", playing, PLAYING);
  check("onMarker", "callback", callback, FUNCTION);
  const { session, id } = playing;
  const { handlers } = session;
  const name = `marker${id}`;
  const earlier = handlers[name] as ((marker: Marker) => void) | undefined;
  let listens = true;
  handlers[name] = (marker: Marker) => {
    earlier?.(marker);
    if (listens) callback(marker);
  };
  if (!earlier) {
    session.sendAt(undefined, [unit, id, true]);
    void playing.ended.then(() => {
      delete handlers[name];
      session.send([unit, id, false]);
    });
  }
  return () => {
    listens = false;
  };
}

import unit from "#unit/controls/position";
import { check } from "../checks.ts";
import { PLAYING } from "../handle-rules.ts";
import type { Playing } from "../handles.ts";

/** Seconds into the media of its oldest sound, or undefined while it has none. */
export async function playbackPosition(playing: Playing): Promise<number | undefined> {
  check("playbackPosition", "playing", playing, PLAYING);
  const { session, id } = playing;
  return new Promise((resolve) => {
    if (session.disposed) return resolve(undefined);
    const { handlers, cleanUps } = session;
    const handler = `position${++session.lastId}`;
    const abandon = (): void => resolve(undefined);
    cleanUps.push(abandon);
    handlers[handler] = (position?: number) => {
      delete handlers[handler];
      cleanUps.splice(cleanUps.indexOf(abandon), 1);
      resolve(position);
    };
    session.send([unit, id, handler]);
  });
}

import unit from "#unit/controls/position";
import type { Playing } from "../handles.ts";

/** Seconds into the media of its oldest sound, or undefined while it has none. */
export function playbackPosition(playing: Playing): Promise<number | undefined> {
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

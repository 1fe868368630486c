import unit from "#unit/music/position";
import type { MusicMoment } from "../../link/music/reports.ts";
import { check } from "../checks.ts";
import { PLAYING } from "../handle-rules.ts";
import type { Playing } from "../handles.ts";

/** Where an event's music is; undefined while no segment is active, and once it has ended. */
export async function musicPosition(playing: Playing): Promise<MusicMoment | undefined> {
  check("musicPosition", "playing", playing, PLAYING);
  const { session } = playing;
  const name = `musicPosition${++session.lastId}`;
  return new Promise((resolve) => {
    if (session.disposed) return resolve(undefined);
    const answer = (moment?: MusicMoment): void => {
      delete session.handlers[name];
      session.cleanUps.splice(session.cleanUps.indexOf(answer), 1);
      resolve(moment);
    };
    session.handlers[name] = answer;
    session.cleanUps.push(answer);
    session.send([unit, name, playing.id]);
  });
}

import unit from "#unit/rooms/read-sends";
import type { Bus } from "../../link/records.ts";
import { check } from "../checks.ts";
import { POSTER } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { perSession } from "../loading/per-session.ts";
import type { AuxSend } from "../mixing/set-aux-sends.ts";
import type { Session } from "../session.ts";

type Levels = [bus: number, level: number][];

function createRequests(session: Session): Map<number, (levels: Levels) => void> {
  const requests = new Map<number, (levels: Levels) => void>();
  session.handlers.sends = (request: number, levels: Levels) => {
    requests.get(request)?.(levels);
    requests.delete(request);
  };
  session.cleanUps.push(() => requests.forEach((answer) => answer([])));
  return requests;
}

/** An emitter's game-defined sends, loudest first: from `setAuxSends`, zones and rooms together. */
export async function getAuxSends(emitter: Emitter | Audio): Promise<AuxSend[]> {
  check("getAuxSends", "emitter", emitter, POSTER);
  const { session } = emitter;
  if (!emitter.use()) return [];
  const levels = await new Promise<Levels>((resolve) => {
    const request = ++session.lastId;
    perSession(session, createRequests).set(request, resolve);
    session.send([unit, emitter.id, request]);
  });
  const buses = session.linker.records.filter(({ kind }) => kind === "bus") as Bus[];
  return levels
    .map(([id, level]) => ({ bus: buses.find((bus) => bus.id === id)!, level }))
    .sort((a, b) => b.level - a.level);
}

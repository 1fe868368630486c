import unit from "#unit/mixing/game-sends";
import type { Bus } from "../../link/records.ts";
import type { Audio, Emitter } from "../handles.ts";

export interface AuxSend {
  /** One of the generated `Buses`. */
  bus: Bus;
  /** A linear gain, usually from 0 to 1. */
  level: number;
}

/**
 * Replaces an emitter's game-defined sends, which reach its sounds that use them. Those of the
 * `Audio` object also reach buses that use them. A level that is not above 0 sends nothing.
 */
export function setAuxSends(emitter: Emitter | Audio, sends: readonly AuxSend[]): void {
  if (sends.some(({ bus }) => bus?.kind !== "bus")) {
    throw new TypeError("setAuxSends() takes buses from the generated Buses.");
  }
  const heard = sends.filter(({ level }) => level > 0 && Number.isFinite(level));
  if (emitter.disposed) return;
  emitter.session.send([unit, emitter.id, heard.map(({ bus, level }) => [bus, level])]);
}

import unit from "#unit/mixing/game-sends";
import type { Bus } from "../../link/records.ts";
import { check, checkList, PLAIN_OBJECT } from "../checks.ts";
import { POSTER } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { isUsable, MAX_GAIN } from "../numbers.ts";
import { BUS } from "../record-rules.ts";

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
  const call = "setAuxSends";
  check(call, "emitter", emitter, POSTER);
  checkList(call, "sends", sends, PLAIN_OBJECT);
  const heard = sends.filter(({ bus, level }, index) => {
    check(call, `sends[${index}].bus`, bus, BUS);
    return isUsable(emitter.session, call, `sends[${index}].level`, level) && level > 0;
  });
  emitter.send([unit, emitter.id, heard.map(({ bus, level }) => [bus, Math.min(level, MAX_GAIN)])]);
}

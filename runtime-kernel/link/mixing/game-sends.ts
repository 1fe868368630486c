import unit from "#unit/mixing/game-sends";
import type { Feature } from "../records.ts";
import type { GameSendsSettings } from "./sends.ts";

/** Sends each voice of a sound, or a bus, to the aux buses that the game names. */
export function gameSends(settings: GameSendsSettings): Feature {
  return { kind: "gameSends", unit, ...settings };
}

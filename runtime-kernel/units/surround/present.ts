import type { Engine } from "../../engine/index.ts";
import type { Speakers } from "./speakers.ts";

const createPlace = (): { speakers?: Speakers } => ({});

/** Where other units find the surround code, if it has come, without importing it. */
export function surroundOf(engine: Engine): { speakers?: Speakers } {
  return engine.use(createPlace);
}

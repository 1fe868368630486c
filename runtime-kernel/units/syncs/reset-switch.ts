import type { Engine, SyncRecord } from "../../engine/index.ts";
import { settle } from "./levels.ts";

/** Emitter 0 is the global level. */
export function command(engine: Engine, group: SyncRecord, emitter: number): void {
  settle(engine, group, undefined, emitter ? engine.emitter(emitter) : undefined);
}

import type { BusRecord, Engine } from "../../engine/index.ts";
import { sceneOf } from "./scene.ts";

/** Puts a bus at an emitter. Emitter 0 takes it away again. */
export function command(engine: Engine, record: BusRecord, id: number): void {
  const { busEmitters } = sceneOf(engine);
  const emitter = id ? engine.emitter(id) : undefined;
  if (emitter) busEmitters.set(record.id, emitter);
  else busEmitters.delete(record.id);

  // An outlet follows the version of its subject's emitter.
  const placed = engine.mixer.bus(record);
  placed.emitter = emitter;
  placed.stale = true;
  engine.version++;
}

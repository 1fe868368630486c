import type { Engine } from "../../engine/index.ts";
import { sceneOf } from "./scene.ts";

export function command(engine: Engine, id: number, scale: number): void {
  const emitter = engine.emitter(id);
  sceneOf(engine).placement(emitter).scale = scale;
  emitter.version++;
}

import type { Engine } from "../../engine/index.ts";
import { sceneOf } from "./scene.ts";

/** A probe is an emitter, whose moves the scene has to be told of. */
function watchProbe(engine: Engine): void {
  const scene = sceneOf(engine);
  let version = -1;
  engine.blockHooks.push(() => {
    const { probe } = scene;
    if (!probe) return;
    if (!engine.emitters.has(probe.id)) scene.probe = undefined;
    else if (probe.version === version) return;
    version = probe.version;
    scene.listenerMoved();
  });
}

/** Emitter 0 gives the job back to the listener. */
export function command(engine: Engine, id: number): void {
  const scene = sceneOf(engine);
  engine.use(watchProbe);
  scene.probe = id ? engine.emitter(id) : undefined;
  if (scene.probe) scene.probe.version++;
  scene.listenerMoved();
}

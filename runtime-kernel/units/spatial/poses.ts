import type { Engine } from "../../engine/index.ts";
import { orient } from "./orient.ts";
import { sceneOf } from "./scene.ts";

/**
 * Seven numbers a pose. The first says whose: an emitter's number or 0 for the listener, before a
 * front and an up vector; or -1, before the listener's position.
 */
export function command(engine: Engine, [poses]: Float64Array[]): void {
  const scene = sceneOf(engine);
  let listenerMoved = false;
  for (let at = 0; at < poses.length; at += 7) {
    const target = poses[at];
    if (target > 0) {
      const emitter = engine.emitter(target);
      const axes = (scene.placement(emitter).own.axes ??= new Float64Array(9));
      orient(axes, poses, at + 1, scene.leftHanded);
      emitter.version++;
      continue;
    }
    listenerMoved = true;
    if (target === 0) orient(scene.axes, poses, at + 1, scene.leftHanded);
    else for (let axis = 0; axis < 3; axis++) scene.position[axis] = poses[at + 1 + axis];
  }
  if (listenerMoved) scene.listenerMoved();
}

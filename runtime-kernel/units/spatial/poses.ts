import type { Engine } from "../../engine/index.ts";
import { GLOBAL, POSE_LENGTH, POSE_ORIENTATION } from "../../link/protocol.ts";
import { orient } from "./orient.ts";
import { sceneOf } from "./scene.ts";

export function command(engine: Engine, [poses]: Float64Array[]): void {
  const scene = sceneOf(engine);
  const { listener } = engine;
  let listenerMoved = false;
  for (let at = 0; at < poses.length; at += POSE_LENGTH) {
    const target = poses[at + 1];
    if (target !== GLOBAL) {
      const emitter = engine.emitter(target);
      const axes = (scene.placement(emitter).own.axes ??= new Float64Array(9));
      orient(axes, poses, at + 2, scene.leftHanded);
      emitter.version++;
      continue;
    }
    listenerMoved = true;
    if (poses[at] === POSE_ORIENTATION) orient(listener.axes, poses, at + 2, scene.leftHanded);
    else for (let axis = 0; axis < 3; axis++) listener.position[axis] = poses[at + 2 + axis];
  }
  if (listenerMoved) listener.moved();
}

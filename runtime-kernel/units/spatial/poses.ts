import type { Engine } from "../../engine/index.ts";
import { POSE_LENGTH, POSE_ORIENTATION } from "../../link/protocol.ts";
import { orient } from "./orient.ts";
import { sceneOf } from "./scene.ts";

export function command(engine: Engine, [poses]: Float64Array[]): void {
  const scene = sceneOf(engine);
  for (let at = 0; at < poses.length; at += POSE_LENGTH) {
    const target = poses[at + 1];
    const listener = scene.listeners.get(target);
    if (!listener) {
      const emitter = engine.emitter(target);
      const axes = (scene.placement(emitter).own.axes ??= new Float64Array(9));
      orient(axes, poses, at + 2, scene.leftHanded);
      emitter.version++;
      continue;
    }
    if (poses[at] === POSE_ORIENTATION) orient(listener.axes, poses, at + 2, scene.leftHanded);
    else for (let axis = 0; axis < 3; axis++) listener.position[axis] = poses[at + 2 + axis];
    listener.moved();
  }
}

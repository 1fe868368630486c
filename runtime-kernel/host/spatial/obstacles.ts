import unit from "#unit/spatial/obstacles";
import type { Obstacle } from "../../link/spatial/project-obstacles.ts";
import type { Emitter } from "../handles.ts";

function setObstacle(emitter: Emitter, obstacle: Obstacle, amount: number): void {
  if (emitter.disposed || !Number.isFinite(amount)) return;
  emitter.session.send([unit, emitter.id, obstacle, Math.min(Math.max(amount, 0), 1) * 100]);
}

/** From 0 to 1: something blocks the direct path, and reverb still gets round it. */
export function setObstruction(emitter: Emitter, amount: number): void {
  setObstacle(emitter, "obstruction", amount);
}

/** From 0 to 1: something blocks both the direct path and the sends. */
export function setOcclusion(emitter: Emitter, amount: number): void {
  setObstacle(emitter, "occlusion", amount);
}

/** From 0 to 1: how sharply the direct path bends round an edge. */
export function setDiffraction(emitter: Emitter, amount: number): void {
  setObstacle(emitter, "diffraction", amount);
}

/** From 0 to 1: how much is lost going through walls, on the direct path and the sends. */
export function setTransmissionLoss(emitter: Emitter, amount: number): void {
  setObstacle(emitter, "transmission", amount);
}

import unit from "#unit/spatial/obstacles";
import type { Obstacle } from "../../link/spatial/project-obstacles.ts";
import { check } from "../checks.ts";
import { EMITTER } from "../handle-rules.ts";
import type { Emitter } from "../handles.ts";
import { isUsable, within } from "../numbers.ts";

function setObstacle(call: string, emitter: Emitter, obstacle: Obstacle, amount: number): void {
  check(call, "emitter", emitter, EMITTER);
  if (!isUsable(emitter.session, call, "amount", amount)) return;
  emitter.send([unit, emitter.id, obstacle, within(amount, 0, 1) * 100]);
}

/** From 0 to 1: something blocks the direct path, and reverb still gets round it. */
export function setObstruction(emitter: Emitter, amount: number): void {
  setObstacle("setObstruction", emitter, "obstruction", amount);
}

/** From 0 to 1: something blocks both the direct path and the sends. */
export function setOcclusion(emitter: Emitter, amount: number): void {
  setObstacle("setOcclusion", emitter, "occlusion", amount);
}

/** From 0 to 1: how sharply the direct path bends round an edge. */
export function setDiffraction(emitter: Emitter, amount: number): void {
  setObstacle("setDiffraction", emitter, "diffraction", amount);
}

/** From 0 to 1: how much is lost going through walls, on the direct path and the sends. */
export function setTransmissionLoss(emitter: Emitter, amount: number): void {
  setObstacle("setTransmissionLoss", emitter, "transmission", amount);
}

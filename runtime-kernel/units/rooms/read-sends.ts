import type { Engine } from "../../engine/index.ts";
import { gameLevelsOf } from "../mixing/game-sends.ts";
import { sceneOf } from "../spatial/scene.ts";
import { surroundingsOf } from "./reverbs.ts";

/** Answers with the ID of each bus that an emitter sends to, and the linear gain. */
export function command(engine: Engine, id: number, request: number): void {
  const emitter = engine.emitter(id);
  const scene = sceneOf(engine);
  const { nearest } = scene.measure(emitter, scene.listenerOf(emitter));
  const { reverbs, levels, count } = surroundingsOf(engine).feedsAt(nearest);
  const totals = new Map<number, number>();
  const add = (bus: number, level: number): unknown =>
    totals.set(bus, (totals.get(bus) ?? 0) + level);
  for (const [bus, decibels] of gameLevelsOf(engine, emitter))
    add(bus.record.id, 10 ** (decibels / 20));
  for (let index = 0; index < count; index++) add(reverbs[index].bus.id, levels[index]);
  engine.notify(["sends", request, [...totals]]);
}

import type { Engine } from "../../engine/index.ts";
import type { PanLaw } from "./pan-law.ts";
import { sceneOf } from "./scene.ts";

/** The speakers' law, with the pair at the ears: a source is hard to one side only when beside it. */
const HEADPHONES: PanLaw = { at: Math.sin, upTo: (azimuth) => 1 - Math.cos(azimuth) };

export function command(engine: Engine, isForHeadphones: boolean): void {
  sceneOf(engine).panLaw = isForHeadphones ? HEADPHONES : undefined;
  engine.version++;
}

import type { Emitter, Engine } from "../../engine/index.ts";
import type { Shape } from "../../link/spatial/shapes.ts";
import { sceneOf } from "../spatial/scene.ts";
import { Spot, type Extent } from "../spatial/spot.ts";
import { Solid, type Point } from "./solid.ts";

/** Sound that fills a solid: all round the listener inside it, and narrowing with distance. */
export class Filling implements Extent {
  readonly solid: Solid;

  constructor(solid: Solid) {
    this.solid = solid;
  }

  place(spot: Spot, heardFrom: Point): void {
    const { solid } = this;
    const distance = solid.nearest(heardFrom, spot.position!);
    spot.leastSpread = distance ? solid.girth / (solid.girth + distance) : 1;
  }
}

export function fill(engine: Engine, emitter: Emitter, filling: Filling): void {
  sceneOf(engine).placement(emitter).spots = [new Spot(new Float64Array(3), undefined, filling)];
  emitter.position = undefined;
  emitter.version++;
}

export function command(engine: Engine, id: number, shape: Shape): void {
  fill(engine, engine.emitter(id), new Filling(new Solid(shape)));
}

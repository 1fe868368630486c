import type { Engine } from "../../engine/index.ts";
import { Blend } from "./blend.ts";
import type { Heard, Hearing } from "./hearing.ts";
import { orient } from "./orient.ts";
import { sceneOf } from "./scene.ts";
import { Spot } from "./spot.ts";

/** A voice uses the result at once, so one serves them all. */
function createBlend(): Blend {
  return new Blend();
}

function combine(hearing: Hearing, spots: Spot[], sums: boolean): Heard {
  const blend = hearing.subject.engine.use(createBlend);
  blend.begin();
  for (const spot of spots) blend.add(hearing.from(spot), sums);
  return blend.end();
}

function asSources(hearing: Hearing, spots: Spot[]): Heard {
  return combine(hearing, spots, true);
}

function asDirections(hearing: Hearing, spots: Spot[]): Heard {
  return combine(hearing, spots, false);
}

/** Nine numbers a position: x, y and z, then a front vector (0 for none) and an up vector. */
export function command(engine: Engine, id: number, sums: boolean, [values]: Float64Array[]): void {
  const scene = sceneOf(engine);
  const emitter = engine.emitter(id);
  const placement = scene.placement(emitter);
  if (placement.spots[0] === placement.own || placement.spots[0].extent) placement.spots = [];
  const { spots } = placement;
  spots.length = values.length / 9;
  for (let index = 0, at = 0; index < spots.length; index++, at += 9) {
    const spot = (spots[index] ??= new Spot(new Float64Array(3)));
    for (let axis = 0; axis < 3; axis++) spot.position![axis] = values[at + axis];
    if (values[at + 3] || values[at + 4] || values[at + 5]) {
      orient((spot.axes ??= new Float64Array(9)), values, at + 3, scene.leftHanded);
    } else spot.axes = undefined;
  }
  if (!spots.length) spots.push(placement.own);
  placement.combine = sums ? asSources : asDirections;
  emitter.position = undefined;
  emitter.version++;
}

import { decibelsToGain, type Engine } from "../../engine/index.ts";
import { Heard, type Hearing } from "./hearing.ts";
import { orient } from "./orient.ts";
import { sceneOf } from "./scene.ts";
import { Spot } from "./spot.ts";

/** A voice uses the result at once, so one serves them all. */
function createResult(): Heard {
  const result = new Heard();
  result.pans = result.pans.map(() => new Float64Array(4));
  return result;
}

/** Each speaker takes the sum or the highest of its gains. Filters are the loudest spot's. */
function combine(hearing: Hearing, spots: Spot[], sums: boolean): Heard {
  const result = hearing.subject.engine.use(createResult);
  const { volumes, pans } = result;
  volumes.fill(-Infinity);
  for (const pan of pans) pan.fill(0);

  for (const spot of spots) {
    const heard = hearing.from(spot);
    if (heard.volumes[0] > volumes[0]) {
      result.lowPass = heard.lowPass;
      result.highPass = heard.highPass;
      result.dryLowPass = heard.dryLowPass;
      result.dryHighPass = heard.dryHighPass;
    }
    for (let way = 0; way < 3; way++) {
      const pan = pans[way];
      const gain = decibelsToGain(heard.volumes[way]);
      volumes[way] = Math.max(volumes[way], heard.volumes[way]);
      for (let index = 0; index < 4; index++) {
        const share = gain * heard.pans[way][index];
        pan[index] = sums ? pan[index] + share : Math.max(pan[index], share);
      }
    }
  }
  // The level stays apart from the panning, where the volume threshold and HDR can see it.
  for (let way = 0; way < 3; way++) {
    const loudest = decibelsToGain(volumes[way]) || 1;
    for (let index = 0; index < 4; index++) pans[way][index] /= loudest;
  }
  return result;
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
  if (placement.spots[0] === placement.own) placement.spots = [];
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

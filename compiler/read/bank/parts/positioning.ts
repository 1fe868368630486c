import type { Automation, Positioning } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import { bit, choose, Malformed, type Cursor } from "../cursor.ts";

const PANNERS = ["direct", "balanceFade", "steering"] as const;
const SPATIALISATIONS = ["none", "position", "positionAndOrientation"] as const;
const PATH_ORIGINS = [undefined, "emitter", "listener"] as const;

function readVector(cursor: Cursor): { x: number; y: number; z: number } {
  return { x: cursor.f32(), y: cursor.f32(), z: cursor.f32() };
}

function readAutomation(cursor: Cursor, origin: number, loops: boolean): Automation {
  const mode = cursor.u8();
  const transition = cursor.milliseconds();
  const points = cursor.list(cursor.u32(), () => ({
    ...readVector(cursor),
    duration: cursor.milliseconds(),
  }));
  let unclaimed = points.length;
  const pathPoints = cursor.list(cursor.u32(), () => {
    const first = cursor.u32();
    const count = cursor.u32();
    unclaimed -= count;
    if (unclaimed < 0 || first + count > points.length) {
      throw new Malformed("its paths use more points than it holds");
    }
    return points.slice(first, first + count);
  });
  return {
    relativeTo: choose(PATH_ORIGINS, origin, "kind of 3D position"),
    order: bit(mode, 0) ? "random" : "sequence",
    continuous: bit(mode, 1),
    newPathForEachSound: bit(mode, 2),
    loops,
    transition,
    paths: pathPoints.map((path) => ({ points: path, randomRange: readVector(cursor) })),
  };
}

/** Undefined where the object takes its parent's. */
export function readPositioning(
  cursor: Cursor,
  inheritsNothing: boolean,
  attenuation: Id | undefined,
): Positioning | undefined {
  const bits = cursor.u8();
  const overrides = bit(bits, 0);
  if (!overrides && !inheritsNothing) return undefined;
  const listenerRelative = overrides && bit(bits, 1);
  const spatialBits = listenerRelative ? cursor.u8() : 0;
  const positioning: Positioning = {
    panner: choose(PANNERS, (bits >> 2) & 3, "panner"),
    listenerRelative,
    spatialisation: choose(SPATIALISATIONS, spatialBits & 3, "3D spatialisation"),
    attenuationEnabled: bit(spatialBits, 3),
    holdEmitter: bit(spatialBits, 4),
    holdListenerOrientation: bit(spatialBits, 5),
    diffraction: bit(spatialBits, 7),
  };
  if (attenuation) positioning.attenuation = attenuation;
  const origin = (bits >> 5) & 3;
  if (listenerRelative && origin !== 0) {
    positioning.automation = readAutomation(cursor, origin, bit(spatialBits, 6));
  }
  return positioning;
}

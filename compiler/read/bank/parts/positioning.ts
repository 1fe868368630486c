import type { Automation, Positioning } from "../../../model/nodes.ts";
import type { Id, Property, Rtpc } from "../../../model/values.ts";
import { bit, choose, Malformed, type Cursor } from "../cursor.ts";
import type { Layout } from "../layout.ts";

const PANNERS = ["direct", "balanceFade", "steering"] as const;
const SPATIALISATIONS = ["none", "position", "positionAndOrientation"] as const;
const PATH_ORIGINS = [undefined, "emitter", "listener"] as const;
const AROUND_LISTENER = PATH_ORIGINS.indexOf("listener");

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

function readModes(cursor: Cursor, { has }: Layout, bits: number): Positioning {
  const listenerRelative = bit(bits, 0) && bit(bits, 1);
  const spatialBits = listenerRelative ? cursor.u8() : 0;
  const options = spatialBits >> (has.attenuationSwitch ? 4 : 3);
  const positioning: Positioning = {
    panner: choose(PANNERS, (bits >> 2) & 3, "panner"),
    listenerRelative,
    spatialisation: choose(SPATIALISATIONS, spatialBits & 3, "3D spatialisation"),
    attenuationEnabled: has.attenuationSwitch ? bit(spatialBits, 3) : listenerRelative,
    holdEmitter: bit(options, 0),
    holdListenerOrientation: bit(options, 1),
    diffraction: has.reflections && bit(options, 3),
  };
  const origin = (bits >> 5) & 3;
  if (listenerRelative && origin !== 0) {
    positioning.automation = readAutomation(cursor, origin, bit(options, 2));
  }
  return positioning;
}

/** Wwise 2017 has a sound in 2D or in 3D, and in both where an RTPC chooses between them. */
function readModes2017(cursor: Cursor, { has }: Layout, bits: number): Positioning {
  const positioning: Positioning = {
    panner: bit(bits, 2) && bit(bits, 3) ? "balanceFade" : "direct",
    listenerRelative: bit(bits, 0) && bit(bits, 1),
    spatialisation: "none",
    attenuationEnabled: false,
    holdEmitter: false,
    holdListenerOrientation: false,
    diffraction: false,
  };
  if (!bit(bits, 0) || !bit(bits, 4)) return positioning;

  const spatialBits = cursor.u8();
  const options = spatialBits >> (has.orientationMode ? 3 : 1);
  const [loops, followsEmitter, followsListener, isGameDefined] = [0, 1, 2, 3].map((index) =>
    bit(options, index),
  );
  const attenuation = cursor.u32();
  const automation = isGameDefined ? undefined : readAutomation(cursor, AROUND_LISTENER, loops);
  if (!positioning.listenerRelative) return positioning;

  const mode = has.orientationMode ? spatialBits & 3 : (spatialBits & 1) * 2;
  return {
    ...positioning,
    spatialisation: choose(SPATIALISATIONS, mode, "3D spatialisation"),
    // A path that did not place the sound did not attenuate it either.
    attenuationEnabled: isGameDefined || mode !== 0,
    holdEmitter: isGameDefined && !followsEmitter,
    holdListenerOrientation: !isGameDefined && !followsListener,
    ...(attenuation !== 0 && { attenuation }),
    ...(automation && { automation }),
  };
}

/** Undefined where the object takes its parent's. */
export function readPositioning(
  cursor: Cursor,
  layout: Layout,
  inheritsNothing: boolean,
  attenuation: Id | undefined,
): Positioning | undefined {
  const bits = cursor.u8();
  if (!bit(bits, 0) && !inheritsNothing) return undefined;
  const positioning = (layout.has.speakerPanning ? readModes : readModes2017)(cursor, layout, bits);
  if (attenuation) positioning.attenuation = attenuation;
  return positioning;
}

/** In Wwise 2017 the code of the 3D mix is the choice of 2D (0) or 3D (1), attenuation included. */
export function withTypeAsMix(rtpcs: Rtpc<Property>[], { has }: Layout): Rtpc<Property>[] {
  if (has.speakerPanning) return rtpcs;
  return rtpcs.flatMap((rtpc): Rtpc<Property>[] => {
    if (rtpc.property !== "spatialMix") return [rtpc];
    const points = rtpc.curve.points.map((point) => ({ ...point, y: point.y * 100 }));
    return [
      { ...rtpc, curve: { ...rtpc.curve, points } },
      { ...rtpc, property: "attenuationEnabled" },
    ];
  });
}

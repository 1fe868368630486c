import type { Mixable, NodeBase, Positioning } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { addAttenuation, namedAttenuation } from "./attenuations.ts";
import { positioningOf } from "./blanks.ts";
import type { Library } from "./library.ts";
import { add, addMix, givenIn } from "./mixing.ts";
import type { JsonPath } from "./problems.ts";
import { checkProperties } from "./properties.ts";
import type { MixJson, NodeMixJson } from "./schema/mixing.ts";
import type { DistanceCurveJson, PositioningJson } from "./schema/placing.ts";

/** What a node takes from above when it does not say whether it is heard in 3D. */
export interface Placing {
  spatial?: boolean;
  attenuation?: Id;
  centerPercent?: number;
}

function withDetails(usual: Positioning, json: PositioningJson): Positioning {
  const { panner, holdEmitter, holdListenerOrientation, diffraction, automation } = json;
  return {
    ...usual,
    panner,
    holdEmitter,
    holdListenerOrientation,
    diffraction,
    spatialisation: json.spatialisation ?? usual.spatialisation,
    attenuationEnabled: usual.attenuationEnabled && json.attenuationEnabled,
    automation: automation && {
      relativeTo: automation.relativeTo,
      order: automation.order,
      continuous: automation.continuous,
      newPathForEachSound: automation.newPathForEachSound,
      loops: automation.loop,
      transition: automation.transitionMs / 1000,
      paths: automation.paths.map(({ points, randomRange: { x, y, z } }) => ({
        points: points.map((at) => ({ x: at.x, y: at.y, z: at.z, duration: at.durationMs / 1000 })),
        randomRange: { x, y, z },
      })),
    },
  };
}

/** Positions a node or a bus. Returns what a node's children inherit. */
export function addPlacing(
  library: Library,
  object: Mixable,
  json: MixJson & { dryVolumeCurve?: DistanceCurveJson },
  at: JsonPath,
  above: Placing,
): Placing {
  const { dryVolumeCurve: volume, positioning: details } = json;
  const placing = { ...above };
  if (json.attenuation) {
    placing.spatial = true;
    placing.attenuation = namedAttenuation(library, json.attenuation, [...at, "attenuation"]);
  } else if (volume) {
    placing.spatial ??= true;
    const key = JSON.stringify(volume);
    placing.attenuation = addAttenuation(library, key, { maxDistance: 0, volume }, at);
  }
  if (details?.automation ?? details?.spatialisation?.startsWith("position"))
    placing.spatial = true;
  placing.spatial = json.spatial ?? placing.spatial;
  placing.centerPercent = json.centerPercent ?? placing.centerPercent;
  if (
    details ||
    object.positioning ||
    placing.centerPercent !== above.centerPercent ||
    placing.spatial !== above.spatial ||
    placing.attenuation !== above.attenuation
  ) {
    const usual = positioningOf(placing.spatial ?? false, placing.attenuation);
    object.positioning = details ? withDetails(usual, details) : usual;
    if (placing.centerPercent) object.properties.centerPercent = placing.centerPercent;
  }
  return placing;
}

/** What sound effects and music share. Returns what the node's children inherit. */
export function addNodeMix(
  library: Library,
  node: NodeBase,
  json: NodeMixJson & { dryVolumeCurve?: DistanceCurveJson },
  at: JsonPath,
  above: Placing,
): Placing {
  addMix(library, node, json, at);
  add(node, "pitch", 0, json.pitchCentsRanges);
  add(node, "lowPass", 0, json.lowPassRanges);
  add(node, "highPass", 0, json.highPassRanges);
  for (const [property, range] of givenIn(json.propertyRanges)) add(node, property, 0, [range]);
  if (json.bus) node.outputBus = library.bus(json.bus, [...at, "bus"])?.id;
  const { priority, priorityDistanceOffset: offset, virtual } = json;
  if ((priority ?? offset) !== undefined)
    node.priority = { usesDistanceOffset: offset !== undefined };
  if (priority !== undefined) node.properties.priority = priority;
  if (offset !== undefined) node.properties.priorityDistanceOffset = offset;
  if (virtual)
    node.virtual = { belowThreshold: virtual.belowThreshold, onReturn: virtual.onReturn };
  node.normalisesLoudness = json.normalisesLoudness ?? node.normalisesLoudness;
  node.tracksHdrEnvelope = json.hdrEnvelope ?? node.tracksHdrEnvelope;
  const placing = addPlacing(library, node, json, at, above);
  checkProperties(library, node, at);
  return placing;
}

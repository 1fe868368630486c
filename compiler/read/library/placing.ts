import type { Attenuation, NodeBase } from "../../model/nodes.ts";
import type { Curve, Id } from "../../model/values.ts";
import { positioningOf } from "./blanks.ts";
import { freeId, idOf } from "./ids.ts";
import type { Library } from "./library.ts";
import { add, addMix } from "./mixing.ts";
import type { JsonPath } from "./problems.ts";
import type { AttenuationJson, DistanceCurveJson, NodeMixJson } from "./schema/mixing.ts";
import { curveOf } from "./units.ts";

/** What a node takes from above when it does not say whether it is heard in 3D. */
export interface Placing {
  spatial?: boolean;
  attenuation?: Id;
  centerPercent?: number;
}

function attenuationOf(id: Id, banks: string[], json: AttenuationJson): Attenuation {
  const fading: Curve = {
    scaling: "decibels",
    points: [
      { x: 0, y: 0, shape: "linear" },
      { x: json.maxDistance, y: -1, shape: "linear" },
    ],
  };
  const dryVolume = json.volume ? curveOf(json.volume) : fading;
  const sent = json.sendVolume ? curveOf(json.sendVolume) : dryVolume;
  const curves: Attenuation["curves"] = { dryVolume, userSendVolume: sent, gameSendVolume: sent };
  for (const name of ["lowPass", "highPass", "spread", "focus"] as const) {
    if (json[name]) curves[name] = curveOf(json[name]);
  }
  const cone = json.cone && {
    inner: json.cone.innerDegrees,
    outer: json.cone.outerDegrees,
    volume: json.cone.gainDb,
    lowPass: json.cone.lowPass,
    highPass: json.cone.highPass,
  };
  return { id, banks, curves, cone, heightSpread: true, rtpcs: [] };
}

function addAttenuation(library: Library, key: string, json: AttenuationJson): Id {
  const { attenuations } = library.title;
  const id = library.shared.get(key) ?? freeId(key, (each) => attenuations.has(each));
  library.shared.set(key, id);
  attenuations.set(id, attenuationOf(id, library.banks, json));
  return id;
}

function namedAttenuation(library: Library, ref: string, path: JsonPath): Id | undefined {
  const { attenuations } = library.json;
  const key = Object.keys(attenuations).find((name) => idOf(name) === idOf(ref));
  if (key === undefined) {
    if (library.title.attenuations.has(idOf(ref))) return idOf(ref);
    return library.problems.missing(path, "the attenuation", ref, [["attenuations"]], () =>
      Object.keys(attenuations),
    );
  }
  const id = addAttenuation(library, `attenuation ${key}`, attenuations[key]);
  library.describe("attenuation", id, key, ["attenuations", key], attenuations[key].notes);
  return id;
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
  if (json.bus) node.outputBus = library.bus(json.bus, [...at, "bus"])?.id;
  if (json.priority !== undefined) {
    node.priority = { usesDistanceOffset: false };
    node.properties.priority = json.priority;
  }

  const { dryVolumeCurve: volume } = json;
  const placing = { ...above };
  if (json.attenuation) {
    placing.spatial = true;
    placing.attenuation = namedAttenuation(library, json.attenuation, [...at, "attenuation"]);
  } else if (volume) {
    placing.spatial ??= true;
    placing.attenuation = addAttenuation(library, JSON.stringify(volume), {
      maxDistance: 0,
      volume,
    });
  }
  placing.spatial = json.spatial ?? placing.spatial;
  placing.centerPercent = json.centerPercent ?? placing.centerPercent;
  if (
    node.positioning ||
    placing.centerPercent !== above.centerPercent ||
    placing.spatial !== above.spatial ||
    placing.attenuation !== above.attenuation
  ) {
    node.positioning = positioningOf(placing.spatial ?? false, placing.attenuation);
    if (placing.centerPercent) node.properties.centerPercent = placing.centerPercent;
  }
  return placing;
}

import type { Attenuation } from "../../model/nodes.ts";
import { PROPERTIES } from "../../model/properties.ts";
import type { Curve, Id } from "../../model/values.ts";
import { freeId, idOf } from "./ids.ts";
import { rtpcOf } from "./inputs.ts";
import type { Library } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import { OBSTACLE_CURVES, type AttenuationJson } from "./schema/placing.ts";
import { curveOf } from "./units.ts";

function attenuationOf(library: Library, id: Id, json: AttenuationJson, at: JsonPath): Attenuation {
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
  for (const name of [
    "gameSendVolume",
    "lowPass",
    "highPass",
    "shelf",
    "spread",
    "focus",
  ] as const) {
    if (json[name]) curves[name] = curveOf(json[name]);
  }
  for (const name of OBSTACLE_CURVES) {
    const given = json[name];
    if (given) curves[name] = given === "project" ? given : curveOf(given);
  }
  const cone = json.cone && {
    inner: json.cone.innerDegrees,
    outer: json.cone.outerDegrees,
    volume: json.cone.gainDb,
    lowPass: json.cone.lowPass,
    highPass: json.cone.highPass,
  };
  const rtpcs = (json.cone?.rtpcCurves ?? []).flatMap((given, index) => {
    const { property } = given;
    const effect = {
      property,
      accumulation: PROPERTIES[property].accumulation,
      curve: curveOf(given),
    };
    return rtpcOf(library, given, effect, [...at, "cone", "rtpcCurves", index]);
  });
  return { id, banks: library.banks, curves, cone, heightSpread: json.heightSpread ?? true, rtpcs };
}

export function addAttenuation(
  library: Library,
  key: string,
  json: AttenuationJson,
  at: JsonPath,
): Id {
  const { attenuations } = library.title;
  const id = library.shared.get(key) ?? freeId(key, (each) => attenuations.has(each));
  library.shared.set(key, id);
  attenuations.set(id, attenuationOf(library, id, json, at));
  return id;
}

export function namedAttenuation(library: Library, ref: string, path: JsonPath): Id | undefined {
  const { attenuations } = library.json;
  const key = Object.keys(attenuations).find((name) => idOf(name) === idOf(ref));
  if (key === undefined) {
    if (library.title.attenuations.has(idOf(ref))) return idOf(ref);
    return library.problems.missing(path, "the attenuation", ref, [["attenuations"]], () =>
      Object.keys(attenuations),
    );
  }
  const id = addAttenuation(library, `attenuation ${key}`, attenuations[key], [
    "attenuations",
    key,
  ]);
  library.describe("attenuation", id, key, ["attenuations", key], attenuations[key].notes);
  return id;
}

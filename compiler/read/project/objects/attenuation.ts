import type { Attenuation, AttenuationCurve } from "../../../model/nodes.ts";
import type { TitleObject } from "../../../model/values.ts";
import { OBSTACLE_CURVES } from "../../bank/codes/attenuation-curves.ts";
import { ignore } from "../audit.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { readRtpcs, type ControlOf } from "./controls.ts";
import { readCurve } from "./curves.ts";

/** By the project's name for a curve, in lower case. */
export const CURVE_NAMES = new Map<string, AttenuationCurve>([
  ["volumedry", "dryVolume"],
  ["volumewetgame", "gameSendVolume"],
  ["volumewetuser", "userSendVolume"],
  ["lowpassfilter", "lowPass"],
  ["highpassfilter", "highPass"],
  ["dualshelf", "shelf"],
  ["spread", "spread"],
  ["focus", "focus"],
  ...OBSTACLE_CURVES.map(
    (name) =>
      [
        name
          .replace(/(.)(ow|igh)Pass/, "$1pf")
          .replace("Shelf", "dsf")
          .toLowerCase(),
        name,
      ] as const,
  ),
]);

const coneControl: ControlOf<"coneVolume" | "coneLowPass" | "coneHighPass"> = (name) => {
  if (name === "ConeAttenuation") return ["coneVolume", "replace"];
  if (name === "ConeLowPassFilterValue") return ["coneLowPass", "filter"];
  return name === "ConeHighPassFilterValue" ? ["coneHighPass", "filter"] : undefined;
};

export function readAttenuationCurves(object: Authored): Attenuation["curves"] {
  const curves: Attenuation["curves"] = {};
  for (const usage of object.elements("CurveUsageInfoList/*")) {
    const [info] = object.elements("CurveUsageInfo", usage);
    const use = info?.attributes.CurveToUse;
    const custom = use === "Custom" ? object.inner("Curve", info).map(readCurve)[0] : undefined;
    const curve =
      use === "UseProject" ? "project" : use === "UseVolumeDry" ? curves.dryVolume : custom;
    const authoredName = usage.tag.replace(/Usage$/, "");
    const name = CURVE_NAMES.get(authoredName.toLowerCase());
    const isHeard = custom?.points.some(({ y }) => y !== 0);
    if (name && curve) curves[name] = curve;
    else if (isHeard) ignore(object, `its ${authoredName} curve`);
  }
  return curves;
}

export function readAttenuation(
  reading: Reading,
  object: Authored,
): Omit<Attenuation, keyof TitleObject> {
  const cone = {
    inner: object.number("ConeInnerAngle"),
    outer: object.number("ConeOuterAngle"),
    volume: object.number("ConeAttenuation"),
    lowPass: object.number("ConeLowPassFilterValue"),
    highPass: object.number("ConeHighPassFilterValue"),
  };
  // Height spread came with Wwise 2021.1, and earlier projects list no default for it.
  const isOlder = object.initial("RadiusMax") && !object.initial("HeightSpreadEnable");
  return {
    heightSpread: !isOlder && object.flag("HeightSpreadEnable"),
    ...(object.flag("ConeUse") && { cone }),
    curves: readAttenuationCurves(object),
    rtpcs: readRtpcs(reading, object, coneControl),
  };
}

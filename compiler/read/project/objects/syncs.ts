import { nameToId } from "../../../model/names.ts";
import type { ObstacleCurve } from "../../../model/nodes.ts";
import type { Parameter, Settings, StateGroup, SwitchGroup } from "../../../model/syncs.ts";
import { OBSTACLE_CURVES } from "../../bank/codes/attenuation-curves.ts";
import { midiInputId } from "./midi.ts";
import { BUILT_INS } from "../../bank/settings.ts";
import type { Authored } from "../document/authored.ts";
import { first } from "../document/element.ts";
import { CURVE_NAMES, readAttenuationCurves } from "./attenuation.ts";
import { readCurve, typedPoints } from "./curves.ts";

export function readParameter(object: Authored): Parameter {
  const parameter: Parameter = { id: object.id, defaultValue: object.number("InitialValue") };
  if (object.flag("RTPCRamping")) {
    const kind = object.choice("RTPCRamping", { 1: "slew", 2: "filter" } as const);
    const name = kind === "slew" ? "SlewRate" : "FilterTime";
    parameter.ramp = { kind, up: object.number(`${name}Up`), down: object.number(`${name}Down`) };
  }
  if (object.flag("BindToBuiltInParam")) {
    parameter.builtIn = object.choice("BindToBuiltInParam", BUILT_INS);
  }
  return { ...parameter, range: { min: object.number("Min"), max: object.number("Max") } };
}

export function readStateGroup(group: Authored): StateGroup {
  const transitions = group.elements("TransitionList/Transition").flatMap((transition) => {
    const [from, to] = ["StartState", "EndState"].map((end) =>
      nameToId(first(transition, end)?.attributes.Name ?? "None"),
    );
    const time = group.numberIn(transition, "Time");
    const back = group.numberIn(transition, "IsShared") ? [{ from: to, to: from, time }] : [];
    return [{ from, to, time }, ...back];
  });
  const defaultTransition = group.number("DefaultTransitionTime");
  return { id: group.id, values: [], defaultTransition, transitions };
}

export function readSwitchGroup(group: Authored): SwitchGroup {
  const plain = { id: group.id, values: [] };
  if (!group.flag("UseGameParameter")) return plain;
  const [parameter] = group.targets("SwitchOnRTPC/GameParameterRef");
  const [curve] = group.inner("SwitchOnRTPC/Curve");
  if (!parameter || !curve) return plain;
  // The curve numbers the switches from 1, after "None".
  const values = [0, ...group.held().map(({ id }) => id)];
  const steps = typedPoints(curve).map(({ x, y }) => ({ x, value: values[Math.round(y)] ?? 0 }));
  if (parameter.tag === "MidiParameter")
    return { ...plain, drivenBy: { parameter: midiInputId(parameter), midi: true, steps } };
  return { ...plain, drivenBy: { parameter: parameter.id, steps } };
}

/** From Wwise 2025.1, they are those of an attenuation. */
function readObstacleCurves(settings: Authored): Settings["obstacleCurves"] {
  const found: Settings["obstacleCurves"] = {};
  const attenuation = settings.reference("EnvironmentalCurves", "EnvironmentalCurves");
  const curves = attenuation ? readAttenuationCurves(attenuation) : {};
  for (const name of OBSTACLE_CURVES) {
    const curve = curves[name];
    if (curve && curve !== "project") found[name] = curve;
  }
  for (const entry of settings.elements("EnvironmentalSettings/ObsOccCurves/ObsOccCurve")) {
    const { CurveXType, CurveYType } = entry.attributes;
    const name = CURVE_NAMES.get(`${CurveXType}${CurveYType}`.toLowerCase());
    const [use] = settings.elements("PlatformCurve", entry);
    if (!name || use?.attributes.EnableCurve !== "true") continue;
    for (const curve of settings.inner("Curve", use))
      found[name as ObstacleCurve] = readCurve(curve);
  }
  return found;
}

export function readSettings(settings: Authored): Settings {
  const shelfEmphasis = settings.number("DSFEmphasis");
  return {
    ...(shelfEmphasis && { shelfEmphasis }),
    volumeThreshold: settings.number("VolumeThreshold"),
    maxVoices: settings.number("GlobalVoiceInstancesLimit"),
    filters: settings.choice("FilterBehavior", ["sum", "highest"] as const),
    obstacleCurves: readObstacleCurves(settings),
  };
}

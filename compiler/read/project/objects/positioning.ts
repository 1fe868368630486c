import type { Automation, AutomationPath, Mixable, Positioning } from "../../../model/nodes.ts";
import type { Authored } from "../document/authored.ts";
import { all } from "../document/element.ts";
import type { Reading } from "../reading.ts";
import { readAttenuation } from "./attenuation.ts";
import { readRtpcs } from "./controls.ts";
import { addProperties } from "./mixing.ts";
import { mixingControl, PROPERTY_GROUPS } from "./properties.ts";

const PANNERS = ["direct", "balanceFade", "steering"] as const;
const SPATIALISATIONS = ["none", "position", "positionAndOrientation"] as const;
const ORIGINS = ["none", "emitter", "listener"] as const;
const AXES = new Map<string, "positionX" | "positionY" | "positionZ">([
  ["PanX", "positionX"],
  ["PanY", "positionY"],
  ["PanZ", "positionZ"],
]);
/** Paths are drawn in hundredths of the attenuation's radius, or of this. */
const DEFAULT_RADIUS = 100;

type Modes = Positioning & { origin: (typeof ORIGINS)[number] };

function readModes(object: Authored): Modes {
  return {
    panner: object.choice("SpeakerPanning", PANNERS),
    listenerRelative: object.flag("ListenerRelativeRouting"),
    spatialisation: object.choice("3DSpatialization", SPATIALISATIONS),
    attenuationEnabled: object.flag("EnableAttenuation"),
    holdEmitter: object.flag("HoldEmitterPositionOrientation"),
    holdListenerOrientation: object.flag("HoldListenerOrientation"),
    diffraction: object.flag("EnableDiffraction"),
    origin: object.choice("3DPosition", ORIGINS),
  };
}

/** Wwise 2017 had a sound either in 2D, with a panner, or in 3D. */
function readOlderModes(object: Authored): Modes {
  const is3d = object.flag("PositioningType");
  const followsPath = is3d && !object.flag("3DPositionSource");
  const isPlaced = is3d && object.flag("Spatialization");
  return {
    panner: !is3d && object.flag("EnablePanner") ? "balanceFade" : "direct",
    listenerRelative: object.flag("EnablePositioning"),
    spatialisation: isPlaced ? "positionAndOrientation" : "none",
    attenuationEnabled: is3d,
    holdEmitter: is3d && !followsPath && !object.flag("DynamicPositioning"),
    holdListenerOrientation: followsPath && !object.flag("FollowListenerOrientation"),
    diffraction: false,
    origin: followsPath ? "listener" : "none",
  };
}

/** The editor's Y points forward, and its Z up. */
function readPath(path: Authored, radius: number): AutomationPath {
  const vector = (read: (axis: string) => number): AutomationPath["randomRange"] => {
    const [x, y, z] = ["X", "Z", "Y"].map((axis) => (read(axis) * radius) / 100);
    return { x, y, z };
  };
  const points = all(path.element, "PointList/Point");
  const times = [...points.map((point) => path.numberIn(point, "Time")), path.number("Duration")];
  return {
    points: points.map((point, index) => ({
      ...vector((axis) => path.numberIn(point, `${axis}Pos`)),
      duration: (times[index + 1] - times[index]) / 1000,
    })),
    randomRange: vector((axis) => path.number(`Random${axis}`)),
  };
}

function readAutomation(position: Authored, radius: number): Omit<Automation, "relativeTo"> {
  const hasTransition = position.flag("PlayMechanismTransitionUse");
  return {
    order: position.flag("PlayMechanismRandomOrSequence") ? "random" : "sequence",
    continuous: !position.flag("PlayMechanismStepOrContinuous"),
    newPathForEachSound: position.flag("NewPathForEachSound"),
    loops: position.flag("PlayMechanismLoop"),
    transition: hasTransition ? position.number("PlayMechanismTransitionTime") : 0,
    paths: position.children().map((path) => readPath(path, radius)),
  };
}

export function addPositioning(reading: Reading, mixable: Mixable, object: Authored): void {
  const isOlder =
    (object.typed("PositioningType") ?? object.initial("PositioningType")) !== undefined;
  const { origin, ...positioning } = isOlder ? readOlderModes(object) : readModes(object);
  addProperties(mixable, object, PROPERTY_GROUPS.positioning);
  const [panner] = object.inner("PositioningInfo/Panner");
  if (panner && positioning.panner !== "direct") {
    addProperties(mixable, panner, PROPERTY_GROUPS.panner);
    mixable.rtpcs.push(...readRtpcs(reading, panner, mixingControl));
  }
  if (!positioning.listenerRelative) {
    mixable.positioning = {
      ...positioning,
      spatialisation: "none",
      attenuationEnabled: false,
      holdEmitter: false,
      holdListenerOrientation: false,
      diffraction: false,
    };
    return;
  }
  mixable.positioning = positioning;
  const attenuation = object.reference("Attenuation");
  if (attenuation?.included) {
    positioning.attenuation = reading.use(
      reading.objects.attenuations,
      attenuation,
      readAttenuation,
    );
  }
  const [position] = object.inner("PositioningInfo/Position");
  if (origin === "none" || !position) return;
  const radius = attenuation?.number("RadiusMax") ?? DEFAULT_RADIUS;
  positioning.automation = { relativeTo: origin, ...readAutomation(position, radius) };
  mixable.rtpcs.push(
    ...readRtpcs(reading, position, (name) => AXES.get(name) && [AXES.get(name)!, "add"]),
  );
}

import type { Bus } from "../../model/buses.ts";
import type { Attenuation, Node } from "../../model/nodes.ts";
import { propertiesReaching, storedValue } from "../../model/properties.ts";
import { emitterBusesOf } from "../analysis/emitter-buses.ts";
import { isBus, placeOfOwner, type Owner } from "../analysis/owners.ts";
import {
  attenuationIdOf,
  attenuationOf,
  isSpatialised,
  maxDistanceOf,
  positionerOf,
} from "../analysis/positioning.ts";
import { isVaried } from "../analysis/varied.ts";
import { call, constant, type Reference, type SettingsOf } from "../code/call.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf, present, unless, valuesOf } from "../code/values.ts";
import { lowerId } from "../controls/ids.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";
import { lowerAttenuation, lowerProjectObstacles } from "./attenuations.ts";

/**
 * A path's coordinates are percentages of the max distance, which is this with no attenuation.
 * @inferred
 */
const DEFAULT_MAX_DISTANCE = 100;

const ATTENUATION_CONTROLS = propertiesReaching("attenuation");
const PATH_OFFSETS = propertiesReaching("path");

function lowerAutomation(
  owner: Owner,
  attenuation?: Attenuation,
): SettingsOf<"positioning">["automation"] {
  const { automation, holdListenerOrientation } = owner.positioning!;
  const paths = automation?.paths.filter(({ points }) => points.length);
  if (!automation || !paths?.length) return undefined;
  return call("automation", {
    relativeTo: automation.relativeTo,
    size: ((attenuation && maxDistanceOf(attenuation)) || DEFAULT_MAX_DISTANCE) / 100,
    paths: paths.map(({ points, randomRange: range }) => ({
      points: points.map(({ x, y, z, duration }) => [x, y, z, duration] as const),
      randomRange:
        range.x || range.y || range.z ? ([range.x, range.y, range.z] as const) : undefined,
    })),
    random: ifSet(automation.order === "random"),
    continuous: ifSet(automation.continuous),
    loops: ifSet(automation.loops),
    transition: ifSet(automation.transition),
    newPathForEachSound: ifSet(automation.newPathForEachSound),
    holdListenerOrientation: ifSet(holdListenerOrientation),
  });
}

/** Where nothing enables diffraction the title was not made for rooms, and walls stop all its 3D. */
function usesDiffraction(lowering: Lowering): boolean {
  const { nodes, buses } = lowering.title;
  return lowering.memo("usesDiffraction", () =>
    [...nodes.values(), ...buses.values()].some(
      ({ positioning }) => positioning?.listenerRelative && positioning.diffraction,
    ),
  );
}

/** Undefined unless position can change the sound: most have the flag set and name no curve. */
function lower3d(lowering: Lowering, owner: Owner): Reference<Kernel.Feature> | undefined {
  const { listenerRelative, spatialisation, attenuationEnabled, holdEmitter } = owner.positioning!;
  if (!listenerRelative) return undefined;
  const place = placeOfOwner(owner);
  const attenuation = attenuationOf(lowering, owner);
  const id = attenuationIdOf(owner);
  if (id && !attenuation) {
    const predicate = `uses ${lowering.label({ kind: "attenuation", id })}, which no bank holds, so distance does not change it.`;
    lowering.cannot("WARN_MISSING_OBJECT", place, predicate);
  }
  const spatialised = isSpatialised(owner);
  if (!attenuation && !spatialised) return undefined;

  const role = isBus(owner) ? "busPositioning" : "positioning";
  return lowering.declare(lowering.headOf(role, "Feature", place), () => {
    const automation = lowerAutomation(owner, attenuation);
    const varied = [
      ...(spatialised ? ["spatialMix"] : []),
      ...(attenuation ? ATTENUATION_CONTROLS : []),
      ...(automation ? PATH_OFFSETS : []),
    ];
    return call("positioning", {
      id: owner.id,
      ofBus: ifSet(isBus(owner)),
      spatialisation: spatialised ? unless(spatialisation, "none") : undefined,
      ...valuesOf(owner, ["spatialMix"]),
      attenuation: attenuation && lowerAttenuation(lowering, attenuation),
      attenuationEnabled: attenuation && !attenuationEnabled ? constant("off") : undefined,
      ...valuesOf(owner, ["attenuationScale"]),
      holdEmitter: ifSet(holdEmitter),
      ignoresWalls: ifSet(!owner.positioning!.diffraction && usesDiffraction(lowering)),
      automation,
      ...(automation ? valuesOf(owner, PATH_OFFSETS) : {}),
      modifiers: listOf(lowerModifiers(lowering, owner, varied, place)),
    });
  });
}

/** In stereo only left and right matter, and a sound that is wholly 3D has no speaker panning. */
function lowerSpeakerPanning(
  lowering: Lowering,
  owner: Owner,
): Reference<Kernel.Feature> | undefined {
  const { panner, listenerRelative } = owner.positioning!;
  const { panX } = owner.properties;
  const spatialMix = storedValue(owner, "spatialMix");
  if (panner === "direct" || (!panX && !isVaried(owner, "panX"))) return undefined;
  const wholly3d = isSpatialised(owner) && spatialMix >= 100 && !isVaried(owner, "spatialMix");
  if (listenerRelative && wholly3d) return undefined;

  const place = placeOfOwner(owner);
  const role = isBus(owner) ? "busPanning" : "panning";
  return lowering.declare(lowering.headOf(role, "Feature", place), () =>
    call("speakerPanning", {
      id: owner.id,
      panX: ifSet(panX),
      steering: ifSet(panner === "steering"),
      modifiers: listOf(lowerModifiers(lowering, owner, ["panX"], place)),
    }),
  );
}

function lowerEmitterBuses(lowering: Lowering, leaf: Node): Reference<Kernel.Feature> | undefined {
  const buses = emitterBusesOf(lowering, leaf).map(({ id }) => lowerId(lowering, "bus", id));
  return buses.length ? call("emitterBuses", { buses }) : undefined;
}

/** Wwise too sends nothing there until a game gives it geometry, so support is not lowered. */
function reportReflections(lowering: Lowering, owner: Owner | undefined): void {
  if (!owner?.reflectionsBus) return;
  const predicate = "has an early reflections send, which is not supported. The rest of it plays.";
  lowering.warn("WARN_REFLECTIONS", placeOfOwner(owner), predicate);
}

/** The features that pan and attenuate a sound, a music track or a bus. */
export function positioningFeatures(
  lowering: Lowering,
  subject: Node | Bus,
): Reference<Kernel.Feature>[] {
  if (isBus(subject)) {
    reportReflections(lowering, subject);
    return present([
      subject.positioning && lowerSpeakerPanning(lowering, subject),
      subject.positioning && lower3d(lowering, subject),
      subject.parent ? undefined : lowerProjectObstacles(lowering),
    ]);
  }
  reportReflections(lowering, lowering.overrider(subject, "reflectionsBus"));
  const owner = lowering.overrider(subject, "positioning");
  const positioner = positionerOf(lowering, subject);
  return present([
    lowerEmitterBuses(lowering, subject),
    owner && lowerSpeakerPanning(lowering, owner),
    positioner && lower3d(lowering, positioner),
  ]);
}

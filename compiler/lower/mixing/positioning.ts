import type { Bus } from "../../model/buses.ts";
import type { Attenuation, Node } from "../../model/nodes.ts";
import { lowerAttenuation, lowerProjectObstacles, maxDistanceOf } from "./attenuations.ts";
import { masterBusId, valuesOf } from "./buses.ts";
import { call, ifSet, listOf, unless, type Code, type Declaration } from "../code.ts";
import { placeOf, type Lowering, type Place } from "../lowering.ts";
import { lowerModifiers } from "../controls/modifiers.ts";

/** A path's coordinates are percentages of the max distance, which is this with no attenuation. */
const DEFAULT_MAX_DISTANCE = 100;

const ATTENUATION_CONTROLS = ["attenuationEnabled", "attenuationScale"];
const PATH_OFFSETS = ["positionX", "positionY", "positionZ"] as const;

type Owner = Node | Bus;

function isBus(owner: Owner): owner is Bus {
  return "ducks" in owner;
}

function placeOfOwner(owner: Owner): Place {
  return placeOf(isBus(owner) ? "bus" : "node", owner);
}

/** The buses that a sound or music track goes through, nearest first. */
export function routeOf(lowering: Lowering, leaf: Node): Bus[] {
  const { buses } = lowering.title;
  const first = lowering.overrider(leaf, "outputBus")?.outputBus || masterBusId(lowering);
  const route = [];
  for (let bus = buses.get(first); bus; bus = buses.get(bus.parent ?? 0)) route.push(bus);
  return route;
}

/** What takes a leaf's sound from its emitter to the listener: its own positioning, or a bus's. */
export function positionerOf(lowering: Lowering, leaf: Node): Owner | undefined {
  const owner = lowering.overrider(leaf, "positioning");
  if (owner?.positioning?.listenerRelative) return owner;
  return routeOf(lowering, leaf).find((bus) => bus.positioning?.listenerRelative);
}

export function isVaried({ rtpcs, states, randomisers }: Owner, property: string): boolean {
  return (
    property in randomisers ||
    rtpcs.some((rtpc) => rtpc.property === property) ||
    states.some((binding) => binding.states.some(({ values }) => property in values))
  );
}

/** The ID of the attenuation that is on, or can be turned on. */
function attenuationIdOf(owner: Owner): number | undefined {
  const { attenuation, attenuationEnabled } = owner.positioning!;
  return attenuationEnabled || isVaried(owner, "attenuationEnabled") ? attenuation : undefined;
}

export function attenuationOf({ title }: Lowering, owner: Owner): Attenuation | undefined {
  return title.attenuations.get(attenuationIdOf(owner) ?? 0);
}

export function isSpatialised(owner: Owner): boolean {
  const mixedOut = owner.properties.spatialMix === 0 && !isVaried(owner, "spatialMix");
  return owner.positioning!.spatialisation !== "none" && !mixedOut;
}

function lowerAutomation(owner: Owner, attenuation?: Attenuation): Code {
  const { automation, holdListenerOrientation } = owner.positioning!;
  const paths = automation?.paths.filter(({ points }) => points.length);
  if (!automation || !paths?.length) return undefined;
  return call("automation", {
    relativeTo: automation.relativeTo,
    size: ((attenuation && maxDistanceOf(attenuation)) || DEFAULT_MAX_DISTANCE) / 100,
    paths: paths.map(({ points, randomRange: range }) => ({
      points: points.map(({ x, y, z, duration }) => [x, y, z, duration]),
      randomRange: range.x || range.y || range.z ? [range.x, range.y, range.z] : undefined,
    })),
    random: ifSet(automation.order === "random"),
    continuous: ifSet(automation.continuous),
    loops: ifSet(automation.loops),
    transition: ifSet(automation.transition),
    newPathForEachSound: ifSet(automation.newPathForEachSound),
    holdListenerOrientation: ifSet(holdListenerOrientation),
  });
}

/** Undefined unless position can change the sound: most have the flag set and name no curve. */
function lower3d(lowering: Lowering, owner: Owner): Declaration | undefined {
  const { listenerRelative, spatialisation, attenuationEnabled, holdEmitter } = owner.positioning!;
  if (!listenerRelative) return undefined;
  const place = placeOfOwner(owner);
  const attenuation = attenuationOf(lowering, owner);
  const id = attenuationIdOf(owner);
  if (id && !attenuation) {
    const predicate = `uses ${lowering.label({ kind: "attenuation", id })}, which no bank holds, so distance does not change it. Add its bank to the input.`;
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
      spatialisation: spatialised ? spatialisation : undefined,
      spatialMix: unless(owner.properties.spatialMix, 100),
      attenuation: attenuation && lowerAttenuation(lowering, attenuation),
      attenuationEnabled: attenuation && !attenuationEnabled ? 0 : undefined,
      attenuationScale: unless(owner.properties.attenuationScale, 1),
      holdEmitter: ifSet(holdEmitter),
      automation,
      ...(automation ? valuesOf(owner, PATH_OFFSETS) : {}),
      modifiers: listOf(lowerModifiers(lowering, owner, varied, place)),
    });
  });
}

/** In stereo only left and right matter, and a sound that is wholly 3D has no speaker panning. */
function lowerSpeakerPanning(lowering: Lowering, owner: Owner): Declaration | undefined {
  const { panner, listenerRelative } = owner.positioning!;
  const { panX, spatialMix = 100 } = owner.properties;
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

/** Wwise too sends nothing there until a game gives it geometry, so support is not lowered. */
function reportReflections(lowering: Lowering, owner: Owner | undefined): void {
  if (!owner?.reflectionsBus) return;
  const predicate = "has an early reflections send, which is not supported. The rest of it plays.";
  lowering.warn("WARN_REFLECTIONS", placeOfOwner(owner), predicate);
}

/** The features that pan and attenuate a sound, a music track or a bus. */
export function positioningFeatures(lowering: Lowering, subject: Node | Bus): Code[] {
  if (isBus(subject)) {
    reportReflections(lowering, subject);
    return [
      subject.positioning && lowerSpeakerPanning(lowering, subject),
      subject.positioning && lower3d(lowering, subject),
      subject.parent ? undefined : lowerProjectObstacles(lowering),
    ].filter(Boolean);
  }
  reportReflections(lowering, lowering.overrider(subject, "reflectionsBus"));
  const owner = lowering.overrider(subject, "positioning");
  const positioner = positionerOf(lowering, subject);
  return [
    owner && lowerSpeakerPanning(lowering, owner),
    positioner && lower3d(lowering, positioner),
  ].filter(Boolean);
}

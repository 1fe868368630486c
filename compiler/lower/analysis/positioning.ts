import type { Attenuation, Node } from "../../model/nodes.ts";
import type { Curve } from "../../model/values.ts";
import type { Owner } from "./owners.ts";
import { routeOf } from "./routes.ts";
import type { Survey } from "./survey.ts";
import { isVaried } from "./varied.ts";

const DISTANCE_CURVES = [
  "dryVolume",
  "userSendVolume",
  "gameSendVolume",
  "lowPass",
  "highPass",
  "shelf",
  "spread",
  "focus",
] as const;

export type DistanceCurve = (typeof DISTANCE_CURVES)[number];

export function distanceCurve({ curves }: Attenuation, name: DistanceCurve): Curve | undefined {
  const curve = curves[name];
  return typeof curve === "object" && curve.points.length ? curve : undefined;
}

/** Every distance curve ends there. */
export function maxDistanceOf(attenuation: Attenuation): number {
  const ends = DISTANCE_CURVES.map((name) => distanceCurve(attenuation, name)?.points.at(-1)?.x);
  return Math.max(...ends.map((x) => x ?? 0));
}

/** What takes a leaf's sound from its emitter to the listener: its own positioning, or a bus's. */
export function positionerOf(survey: Survey, leaf: Node): Owner | undefined {
  const owner = survey.overrider(leaf, "positioning");
  if (owner?.positioning?.listenerRelative) return owner;
  return routeOf(survey, leaf).find((bus) => bus.positioning?.listenerRelative);
}

/** The ID of the attenuation that is on, or can be turned on. */
export function attenuationIdOf(owner: Owner): number | undefined {
  const { attenuation, attenuationEnabled } = owner.positioning!;
  return attenuationEnabled || isVaried(owner, "attenuationEnabled") ? attenuation : undefined;
}

export function attenuationOf({ title }: Survey, owner: Owner): Attenuation | undefined {
  return title.attenuations.get(attenuationIdOf(owner) ?? 0);
}

export function isSpatialised(owner: Owner): boolean {
  const mixedOut = owner.properties.spatialMix === 0 && !isVaried(owner, "spatialMix");
  return owner.positioning!.spatialisation !== "none" && !mixedOut;
}

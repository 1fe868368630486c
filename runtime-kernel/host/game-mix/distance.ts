import type { Feature } from "../../link/records.ts";
import * as link from "../../link/spatial/distance-positioning.ts";
import { check, checkOptions, numberFrom, oneOf, PLAIN_OBJECT, type Rule } from "../checks.ts";
import { MAX_MAGNITUDE } from "../numbers.ts";

/** An engine keeps every record that it is sent, so equal settings share one. */
const made = /* @__PURE__ */ new Map<string, Feature>();

function checkCone(cone: NonNullable<link.DistanceSettings["cone"]>): void {
  const angle = numberFrom(0, 360);
  const rules = { inner: angle, outer: angle, volume: numberFrom(-Infinity, 24) };
  checkOptions("distancePositioning", cone, rules, "settings.cone");
}

/** 3D for a sound that has no authored attenuation. */
export function distancePositioning(settings: link.DistanceSettings = {}): Feature {
  const call = "distancePositioning";
  const rules = {
    distanceModel: oneOf("linear", "inverse", "exponential"),
    minDistance: numberFrom(1e-9, 1e12),
    maxDistance: numberFrom(0, Infinity),
    rolloff: numberFrom(0, 1e9),
    cone: PLAIN_OBJECT,
  };
  checkOptions(call, settings, rules, "settings");
  const { distanceModel, minDistance = 1, maxDistance = 10_000, rolloff, cone } = settings;
  const beyondMin: Rule = {
    expects: `more than minDistance, ${minDistance}`,
    isType: () => true,
    isInRange: (distance: number) => distance > minDistance,
  };
  check(call, "settings.maxDistance", maxDistance, beyondMin);
  if (cone) checkCone(cone);

  // Records cross as JSON, which has no Infinity.
  const finite = {
    distanceModel,
    minDistance,
    maxDistance: Math.min(maxDistance, MAX_MAGNITUDE),
    rolloff,
    cone: cone && { inner: cone.inner, outer: cone.outer, volume: Math.max(cone.volume, -200) },
  };
  const key = JSON.stringify(finite);
  if (!made.has(key)) made.set(key, link.distancePositioning(finite));
  return made.get(key)!;
}

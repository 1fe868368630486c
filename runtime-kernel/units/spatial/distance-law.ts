import type { DistanceLaw } from "../../link/spatial/distance-positioning.ts";
import type { Heard, Hearing } from "./hearing.ts";
import type { Spot } from "./spot.ts";

function gainAt(law: DistanceLaw, distance: number): number {
  const { distanceModel, minDistance, maxDistance, rolloff } = law;
  const beyond = Math.max(distance - minDistance, 0);
  if (distanceModel === "inverse") return minDistance / (minDistance + rolloff * beyond);
  if (distanceModel === "exponential") return (1 + beyond / minDistance) ** -rolloff;
  return 1 - Math.min(rolloff, 1) * Math.min(beyond / (maxDistance - minDistance), 1);
}

export function shape(law: DistanceLaw, heard: Heard, spot: Spot, hearing: Hearing): void {
  // The floor keeps silence a finite level, so that it can be summed.
  const volume = 20 * Math.log10(Math.max(gainAt(law, spot.distance / hearing.scale), 1e-20));
  for (let way = 0; way < 3; way++) heard.volumes[way] += volume;
}

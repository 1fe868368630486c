import unit from "#unit/containers/sample-accurate";
import type { PlaylistTransition } from "./continuous.ts";

/** Joins the children as if they were one sound. */
export function sampleAccurate(): PlaylistTransition {
  return { unit };
}

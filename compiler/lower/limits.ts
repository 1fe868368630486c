import type { Bus } from "../model/buses.ts";
import type { Node } from "../model/nodes.ts";
import type { Code } from "./code.ts";
import { placeOf, type Lowering } from "./lowering.ts";

/** The features of a node's scope, or of a bus, that limit the voices under it. */
export function limitFeatures(lowering: Lowering, owner: Node | Bus): Code[] {
  if (owner.limit.max) {
    const place = placeOf("ducks" in owner ? "bus" : "node", owner);
    lowering.cannot("WARN_NOT_PLAYED", place, "has a voice limit, which is not applied.");
  }
  return [];
}

/** The features that give a sound or music track its priority and virtual behaviour. */
export function admissionFeatures(_lowering: Lowering, _leaf: Node): Code[] {
  return [];
}

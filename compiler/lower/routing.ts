import type { Bus } from "../model/buses.ts";
import type { Node } from "../model/nodes.ts";
import type { Code } from "./code.ts";
import { placeOf, type Lowering } from "./lowering.ts";

/** The features for the sends and loudness of a sound or music track. */
export function routingFeatures(lowering: Lowering, leaf: Node): Code[] {
  const sends =
    lowering.overrider(leaf, "userSends")?.userSends?.some(Boolean) ||
    lowering.overrider(leaf, "usesGameSends")?.usesGameSends;
  if (sends)
    lowering.cannot("WARN_NOT_PLAYED", placeOf("node", leaf), "has sends, which are not played.");
  return [];
}

/** The features for a bus's sends, ducking and HDR. */
export function busRoutingFeatures(lowering: Lowering, bus: Bus): Code[] {
  if (bus.ducks.length || bus.hdr || bus.userSends?.some(Boolean)) {
    lowering.cannot(
      "WARN_NOT_PLAYED",
      placeOf("bus", bus),
      "has sends, ducking or HDR, which are not played.",
    );
  }
  return [];
}

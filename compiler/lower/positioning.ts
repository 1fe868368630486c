import type { Bus } from "../model/buses.ts";
import type { Node } from "../model/nodes.ts";
import type { Code } from "./code.ts";
import { placeOf, type Lowering } from "./lowering.ts";

/** The features that pan and attenuate a sound, a music track or a bus. */
export function positioningFeatures(lowering: Lowering, owner: Node | Bus): Code[] {
  const isBus = "ducks" in owner;
  const positioning = (isBus ? owner : lowering.overrider(owner, "positioning"))?.positioning;
  if (!positioning) return [];
  const { listenerRelative, spatialisation, attenuationEnabled, attenuation, panner } = positioning;
  const is3d =
    listenerRelative && (spatialisation !== "none" || (attenuationEnabled && attenuation));
  if (is3d || panner !== "direct") {
    lowering.cannot(
      "WARN_NOT_PLAYED",
      placeOf(isBus ? "bus" : "node", owner),
      "is positioned, which is not played.",
    );
  }
  return [];
}

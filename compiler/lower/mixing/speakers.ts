import type { Bus } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import { storedValue } from "../../model/properties.ts";
import { isBus, placeOfOwner, type Owner } from "../analysis/owners.ts";
import { isSpatialised, positionerOf } from "../analysis/positioning.ts";
import { isMono } from "../analysis/routes.ts";
import { isVaried } from "../analysis/varied.ts";
import type { SettingsOf } from "../code/call.ts";
import { ifSet, listOf } from "../code/values.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

function is3d(owner: Owner): boolean {
  return !!owner.positioning?.listenerRelative && isSpatialised(owner);
}

function pannerOf(owner: Owner | undefined): "balanceFade" | "steering" | undefined {
  if (!owner?.positioning || owner.positioning.panner === "direct") return undefined;
  const isMixed = storedValue(owner, "spatialMix") < 100 || isVaried(owner, "spatialMix");
  return isMixed || !is3d(owner) ? owner.positioning.panner : undefined;
}

/** Whose Center % applies. Every bus stores one, which is heard only in mono or in 3D. */
function centreOwnerOf(lowering: Lowering, subject: Node | Bus): Owner | undefined {
  if (isBus(subject)) return isMono(lowering, subject) || is3d(subject) ? subject : undefined;
  const positioner = positionerOf(lowering, subject);
  return positioner && is3d(positioner) ? positioner : lowering.overrider(subject, "positioning");
}

/** What a sound, a music track or a bus needs in surround. It is only data, so ships no unit. */
export function lowerSpeakers(
  lowering: Lowering,
  subject: Node | Bus,
): SettingsOf<"sound">["speakers"] {
  const owner = isBus(subject) ? subject : lowering.overrider(subject, "positioning");
  const panner = pannerOf(owner);
  const centred = centreOwnerOf(lowering, subject);
  const fields = {
    panner,
    panY: panner && ifSet(owner!.properties.panY),
    centerPercent: ifSet(centred?.properties.centerPercent),
    modifiers: listOf([
      ...(panner ? lowerModifiers(lowering, owner!, ["panY"], placeOfOwner(owner!)) : []),
      ...(centred
        ? lowerModifiers(lowering, centred, ["centerPercent"], placeOfOwner(centred))
        : []),
    ]),
  };
  return Object.values(fields).some(Boolean) ? fields : undefined;
}

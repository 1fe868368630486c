import type { Bus } from "../../model/buses.ts";
import type { Node } from "../../model/nodes.ts";
import type { PropertyReaching } from "../../model/properties.ts";
import { isBus, placeOfOwner, type Owner } from "../analysis/owners.ts";
import { call, type Reference } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf } from "../code/values.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

/** The dual-shelf filters on the ways out of a sound, a music track or a bus, if any can act. */
export function lowerShelves(
  lowering: Lowering,
  subject: Node | Bus,
): Reference<Kernel.Feature> | undefined {
  const router = isBus(subject) ? subject : (lowering.overrider(subject, "outputBus") ?? subject);
  const overrider = isBus(subject) ? subject : lowering.overrider(subject, "usesGameSends");
  const sender = overrider?.usesGameSends ? overrider : undefined;
  const modifiersOf = (
    owner: Owner | undefined,
    property: PropertyReaching<"shelf">,
  ): Call<Kernel.Modifier>[] =>
    owner ? lowerModifiers(lowering, owner, [property], placeOfOwner(owner)) : [];
  const settings = {
    outputBusShelf: ifSet(router.properties.outputBusShelf),
    gameSendShelf: ifSet(sender?.properties.gameSendShelf),
    modifiers: listOf([
      ...modifiersOf(router, "outputBusShelf"),
      ...modifiersOf(sender, "gameSendShelf"),
    ]),
  };
  return Object.values(settings).some(Boolean) ? call("dualShelf", settings) : undefined;
}

/** For a root bus. */
export function lowerShelfEmphasis({ title }: Lowering): Reference<Kernel.Feature> | undefined {
  const { shelfEmphasis } = title.settings;
  return shelfEmphasis ? call("shelfEmphasis", shelfEmphasis) : undefined;
}

import type { Event } from "../../model/events.ts";
import {
  effectSetters,
  isNeutral,
  ownersReached,
  slotsOf,
  usedSlots,
  type EffectAction,
} from "../analysis/effect-slots.ts";
import { placeOfOwner, type EffectOwner } from "../analysis/owners.ts";
import { placeOf, type Place } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet } from "../code/values.ts";
import { lowerSlotsKey } from "../controls/ids.ts";
import type { Lowering } from "../lowering.ts";
import { lowerEffect, slotted } from "../mixing/effects.ts";
import { timingFields } from "./fields.ts";

/** The owners on which an action can change something. */
function ownersChanged(lowering: Lowering, action: EffectAction, event: Place): EffectOwner[] {
  const { target } = action;
  const reached = ownersReached(lowering, action);
  if (target && !reached.length) {
    const predicate = `acts on ${lowering.label(target)}, which no bank holds.`;
    lowering.warn("WARN_MISSING_TARGET", event, predicate);
  } else if (target && !reached[0].effects && action.kind === "setEffect") {
    const predicate = `sets an effect on ${lowering.label(target)}, which inherits its effects.`;
    lowering.cannot("WARN_EFFECT_PLACE", event, predicate, {
      cause: "Set Effect targets nodes that inherit their effects",
      remedy: "In Wwise, override its parent's effects.",
    });
  }
  return reached.filter(
    (owner) => effectSetters(lowering).has(owner) && usedSlots(lowering, owner).length,
  );
}

/** Bypass Effect, Reset Bypass, Set Effect and Reset Effect. */
export function lowerEffectAction(
  lowering: Lowering,
  action: EffectAction,
  event: Event,
): Call<Kernel.Action> | undefined {
  const owners = ownersChanged(lowering, action, placeOf("event", event));
  if (!owners.length) return undefined;
  const used = new Set(
    owners.flatMap((owner) => usedSlots(lowering, owner).map(({ slot }) => slot)),
  );
  const { delay, probability } = timingFields(action);
  const fields = {
    owners: owners.map((owner) => lowerSlotsKey(lowering, owner)),
    slots: slotsOf(action),
    delay,
    probability,
  };

  if (action.kind === "setEffect") {
    const effect = isNeutral(lowering, action.plugin)
      ? undefined
      : lowerEffect(lowering, action.plugin, placeOfOwner(owners[0]));
    return call("setEffect", {
      ...fields,
      effect: effect ? slotted(effect.plugin, effect.links) : null,
    });
  }
  if (action.kind === "resetEffect") {
    return call("setEffect", {
      ...fields,
      slots: action.slot === "all" ? [...used] : [action.slot],
    });
  }

  return call("bypassEffect", {
    ...fields,
    slots: action.slots.filter((slot) => slot === "all" || used.has(slot)),
    bypassed: action.kind === "bypassEffect" ? action.bypassed : undefined,
    // A bus has no emitter.
    global: ifSet(action.scope === "global" || action.target?.kind === "bus"),
  });
}

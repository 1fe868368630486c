import type { Event } from "../../model/events.ts";
import { lowerAction } from "./actions.ts";
import { inPerformingOrder } from "./order.ts";
import { lowerTransitionHold } from "./transitions.ts";
import { playsUntilStopped } from "../duration/events.ts";
import { call, ifSet, type Declaration } from "../code.ts";
import { limitedActions, warnIfUnstoppable } from "../mixing/limits.ts";
import { placeOf, type Lowering } from "../lowering.ts";

/** Its Wwise name, or a stable one made from its ID. */
export function eventName(lowering: Lowering, { id }: Event): string {
  return lowering.describe("event", id).name ?? `event_${id}`;
}

export function lowerEvent(lowering: Lowering, event: Event): Declaration {
  const place = placeOf("event", event);
  return lowering.declare(lowering.headOf("event", "Event", place), () => {
    for (const id of event.missingActions) {
      lowering.cannot(
        "WARN_MISSING_OBJECT",
        place,
        `lists action ${id}, which no bank holds in readable form.`,
      );
    }
    if (!event.actions.length && !event.missingActions.length) {
      lowering.warn("WARN_EMPTY_EVENT", place, "has no actions.");
    }
    warnIfUnstoppable(lowering, event);
    const actions = inPerformingOrder(lowering, event.actions)
      .flatMap((action) => [
        lowerAction(lowering, action, event),
        lowerTransitionHold(lowering, action),
      ])
      .filter(Boolean);
    return call("event", {
      id: event.id,
      name: eventName(lowering, event),
      endless: ifSet(playsUntilStopped(lowering, event)),
      actions: limitedActions(lowering, event, actions),
    });
  });
}

import type { Event } from "../../model/events.ts";
import { eventName } from "../analysis/names.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, ifSet, type Declaration } from "../code.ts";
import { playsUntilStopped } from "../duration/events.ts";
import type { Lowering } from "../lowering.ts";
import { lowerAction } from "./actions.ts";
import { limitedActions, warnIfUnstoppable } from "./limits.ts";
import { inPerformingOrder } from "./order.ts";
import { lowerTransitionHold } from "./transitions.ts";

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
      actions: limitedActions(event, actions),
    });
  });
}

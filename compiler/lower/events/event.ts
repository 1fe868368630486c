import type { Event } from "../../model/events.ts";
import { eventName } from "../analysis/names.ts";
import { placeOf } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, present } from "../code/values.ts";
import { playsUntilStopped } from "../duration/events.ts";
import type { Lowering } from "../lowering.ts";
import { lowerAction } from "./actions.ts";
import { limitedActions, warnIfUnstoppable } from "./limits.ts";
import { inPerformingOrder } from "./order.ts";
import { lowerTransitionHold } from "./transitions.ts";

export function lowerEvent(lowering: Lowering, event: Event): Declaration<Kernel.Event> {
  const place = placeOf("event", event);
  return lowering.declare(lowering.headOf("event", "Event", place), ({ meaning }) => {
    for (const id of event.missingActions) {
      lowering.silenced(
        "WARN_MISSING_OBJECT",
        place,
        `lists action ${id}, which no bank holds in readable form.`,
      );
    }
    if (!event.actions.length && !event.missingActions.length) {
      lowering.warn("WARN_EMPTY_EVENT", place, "has no actions.");
    }
    warnIfUnstoppable(lowering, event);
    const actions = inPerformingOrder(lowering, event.actions).flatMap((action) => {
      const calls = present([
        lowerAction(lowering, action, event),
        lowerTransitionHold(lowering, action),
      ]);
      meaning.performs ||= action.kind !== "play" && calls.length > 0;
      return calls;
    });
    return call("event", {
      id: event.id,
      name: eventName(lowering, event),
      endless: ifSet(playsUntilStopped(lowering, event)),
      actions: limitedActions(event, actions),
    });
  });
}

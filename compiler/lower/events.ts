import type { Event } from "../model/events.ts";
import { lowerAction } from "./actions.ts";
import { durationOf } from "./bound.ts";
import { call, ifSet, type Declaration } from "./code.ts";
import { placeOf, type Lowering } from "./lowering.ts";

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
    if (event.limit)
      lowering.cannot("WARN_NOT_PLAYED", place, "has a limit, which is not applied.");
    return call("event", {
      id: event.id,
      name: eventName(lowering, event),
      endless: ifSet(durationOf(lowering, event) === null),
      actions: event.actions.map((action) => lowerAction(lowering, action, event)).filter(Boolean),
    });
  });
}

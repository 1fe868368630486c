import type { Action, Event } from "../../../model/events.ts";
import { timingFields } from "../../events/actions.ts";
import { call, ifSet, type Code } from "../../code.ts";
import type { Lowering } from "../../lowering.ts";

export function lowerTriggerAction(
  _lowering: Lowering,
  action: Action & { kind: "trigger" },
  _event: Event,
): Code {
  return call("triggerAction", {
    trigger: action.trigger,
    global: ifSet(action.scope === "global"),
    ...timingFields(action),
  });
}

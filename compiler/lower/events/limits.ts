import type { Event } from "../../model/events.ts";
import { isInstrument } from "../analysis/midi.ts";
import { placeOf } from "../analysis/survey.ts";
import { call } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet } from "../code/values.ts";
import { unstoppableNodes } from "../duration/unstoppable.ts";
import type { Lowering } from "../lowering.ts";

/** An event's actions, behind its instance limit and cooldown if it has either. */
export function limitedActions(
  { id, limit }: Event,
  actions: Call<Kernel.Action>[],
): Call<Kernel.Action>[] {
  if (!limit) return actions;
  const { instances, cooldown, global } = limit;
  const rules = { instances: ifSet(instances), cooldown: ifSet(cooldown), global: ifSet(global) };
  return [call("eventLimit", { id, ...rules, actions })];
}

/** Warns of an event that plays something endless which no action in the title ends. */
export function warnIfUnstoppable(lowering: Lowering, event: Event): void {
  for (const { id } of unstoppableNodes(lowering, event)) {
    // Note-offs end it.
    if (isInstrument(lowering, id)) continue;
    lowering.warn(
      "WARN_NEVER_STOPPED",
      placeOf("event", event),
      `plays ${lowering.label({ kind: "node", id })}, which is endless and which no event stops.`,
    );
  }
}

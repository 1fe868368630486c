import type { Action, Event, Reach, Target } from "../model/events.ts";
import { call, ifSet, listOf, randomised, unless, type Code, type Fields } from "./code.ts";
import { placeOf, type Lowering, type Place } from "./lowering.ts";
import { lowerNode } from "./nodes.ts";

export function timingFields({ delay, fade, curve, probability }: Action): Fields {
  const fadeCode = randomised(fade);
  return {
    delay: randomised(delay),
    fade: fadeCode,
    curve: fadeCode === undefined ? undefined : unless(curve, "linear"),
    probability: unless(probability, 100),
  };
}

export function reachFields(lowering: Lowering, reach: Reach, event: Place): Fields {
  const { target, exceptions } = reach;
  const held = { node: lowering.title.nodes, bus: lowering.title.buses };
  if (target && !held[target.kind].has(target.id)) {
    lowering.warn(
      "WARN_MISSING_TARGET",
      event,
      `acts on ${lowering.label(target)}, which no bank holds.`,
    );
  }
  const targetCode = ({ kind, id }: Target): Code => ({ [kind]: id });
  return {
    target: target && targetCode(target),
    exceptions: listOf(exceptions.map(targetCode)),
    global: ifSet(reach.scope === "global"),
  };
}

export function lowerAction(lowering: Lowering, action: Action, event: Event): Code {
  const place = placeOf("event", event);
  switch (action.kind) {
    case "play":
      if (!action.node)
        return lowering.warn("WARN_MISSING_TARGET", place, "has a Play action with no target.");
      return call("play", { node: lowerNode(lowering, action.node), ...timingFields(action) });
    case "stop":
      return call("stop", { ...reachFields(lowering, action, place), ...timingFields(action) });
    case "unknown":
      return lowering.cannot(
        "WARN_UNKNOWN_ACTION",
        place,
        `has an action of unknown type 0x${action.type.toString(16)}.`,
      );
    default:
      return lowering.cannot(
        "WARN_NOT_PLAYED",
        place,
        `has a ${action.kind} action, which is not performed.`,
      );
  }
}

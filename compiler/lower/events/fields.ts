import type { Action, Reach, Target } from "../../model/events.ts";
import type { Place } from "../analysis/survey.ts";
import { ifSet, listOf, randomised, unless, type Code, type Fields } from "../code.ts";
import type { Lowering } from "../lowering.ts";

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
  const sparesDialogue = !target && "dialogue" in reach && !reach.dialogue;
  const targetCode = ({ kind, id }: Target): Code => ({ [kind]: id });
  return {
    target: target && targetCode(target),
    exceptions: listOf(exceptions.map(targetCode)),
    global: ifSet(reach.scope === "global"),
    sparesDialogue: ifSet(sparesDialogue && lowering.title.dialogueEvents.size > 0),
  };
}

import type { Action, Reach } from "../../model/events.ts";
import type { Place } from "../analysis/survey.ts";
import type { SettingsOf } from "../code/call.ts";
import { ifSet, listOf, randomised, unless } from "../code/values.ts";
import { lowerTarget } from "../controls/ids.ts";
import type { Lowering } from "../lowering.ts";

export function timingFields({
  delay,
  fade,
  curve,
  probability,
}: Action): Omit<SettingsOf<"play">, "node"> {
  const fadeCode = randomised(fade);
  return {
    delay: randomised(delay),
    fade: fadeCode,
    curve: fadeCode === undefined ? undefined : unless(curve, "linear"),
    probability: unless(probability, 100),
  };
}

export function reachFields(lowering: Lowering, reach: Reach, event: Place): SettingsOf<"stop"> {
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
  return {
    target: target && lowerTarget(lowering, target),
    exceptions: listOf(exceptions.map((exception) => lowerTarget(lowering, exception))),
    global: ifSet(reach.scope === "global"),
    sparesDialogue: ifSet(sparesDialogue && lowering.title.dialogueEvents.size > 0),
  };
}

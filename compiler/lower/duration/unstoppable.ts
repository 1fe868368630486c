import type { Action, Event, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import { busesOf } from "../analysis/routes.ts";
import type { Survey } from "../analysis/survey.ts";
import { actionsNaming, untargetedActions } from "../analysis/targets.ts";
import { actionSpan, playsUntilStopped } from "./events.ts";

function ends({ kind }: Action): boolean {
  return kind === "stop" || kind === "break" || kind === "releaseEnvelope";
}

function isEnded(survey: Survey, { kind, id }: Target): boolean {
  return survey.memo(`isEnded:${kind}:${id}`, () =>
    actionsNaming(survey, { kind, id }).some(
      (action) => ends(action) && "target" in action && action.target?.id === id,
    ),
  );
}

/** Whether an action ends a node, something under it, or a bus that any of that plays through. */
function isEndedWithin(survey: Survey, node: Node | undefined): boolean {
  if (!node) return false;
  return survey.memo(`isEndedWithin:${node.id}`, () => {
    if (isEnded(survey, { kind: "node", id: node.id })) return true;
    return "children" in node
      ? node.children.some((id) => isEndedWithin(survey, survey.title.nodes.get(id)))
      : busesOf(survey, node).some((bus) => isEnded(survey, bus));
  });
}

/** The endless nodes that an event plays and that no action in the title ends. */
export function unstoppableNodes(survey: Survey, event: Event): Node[] {
  if (!playsUntilStopped(survey, event)) return [];
  if (survey.memo("endsAll", () => untargetedActions(survey).some(ends))) return [];
  return event.actions.flatMap((action) => {
    const node = action.kind === "play" && survey.title.nodes.get(action.node);
    if (!node || !actionSpan(survey, action, event).endless) return [];
    const ended =
      isEndedWithin(survey, node) ||
      survey.lineage(node).some(({ id }) => isEnded(survey, { kind: "node", id }));
    return ended ? [] : [node];
  });
}

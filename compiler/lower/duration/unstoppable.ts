import type { Action, Event, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import { actionSpan, playsUntilStopped } from "./events.ts";
import type { Lowering } from "../lowering.ts";
import { actionsNaming } from "../analysis/targets.ts";
import { untargetedActions } from "./pitch.ts";
import { busesOf } from "./stops.ts";

function ends({ kind }: Action): boolean {
  return kind === "stop" || kind === "break" || kind === "releaseEnvelope";
}

function isEnded(lowering: Lowering, { kind, id }: Target): boolean {
  return lowering.memo(`isEnded:${kind}:${id}`, () =>
    actionsNaming(lowering, { kind, id }).some(
      (action) => ends(action) && "target" in action && action.target?.id === id,
    ),
  );
}

/** Whether an action ends a node, something under it, or a bus that any of that plays through. */
function isEndedWithin(lowering: Lowering, node: Node | undefined): boolean {
  if (!node) return false;
  return lowering.memo(`isEndedWithin:${node.id}`, () => {
    if (isEnded(lowering, { kind: "node", id: node.id })) return true;
    return "children" in node
      ? node.children.some((id) => isEndedWithin(lowering, lowering.title.nodes.get(id)))
      : busesOf(lowering, node).some((bus) => isEnded(lowering, bus));
  });
}

/** The endless nodes that an event plays and that no action in the title ends. */
export function unstoppableNodes(lowering: Lowering, event: Event): Node[] {
  if (!playsUntilStopped(lowering, event)) return [];
  if (lowering.memo("endsAll", () => untargetedActions(lowering).some(ends))) return [];
  return event.actions.flatMap((action) => {
    const node = action.kind === "play" && lowering.title.nodes.get(action.node);
    if (!node || !actionSpan(lowering, action, event).endless) return [];
    const ended =
      isEndedWithin(lowering, node) ||
      lowering.lineage(node).some(({ id }) => isEnded(lowering, { kind: "node", id }));
    return ended ? [] : [node];
  });
}

import type { Action } from "../../model/events.ts";
import { call } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { randomised } from "../code/values.ts";
import type { Lowering } from "../lowering.ts";

function reachesTransitions(
  action: Action,
): action is Action & { kind: "stop" | "pause" | "resume" } {
  return (
    "stateTransitions" in action &&
    action.stateTransitions &&
    action.scope === "global" &&
    !action.target
  );
}

function titlePausesTransitions({ title }: Lowering): boolean {
  const hasTransitions = [...title.stateGroups.values()].some(
    (group) => group.defaultTransition || group.transitions.length,
  );
  const actions = [...title.events.values()].flatMap((event) => event.actions);
  return (
    hasTransitions &&
    actions.some((action) => action.kind === "pause" && reachesTransitions(action))
  );
}

/**
 * What a Pause All, Resume All or Stop All does to state transitions. It is an action of its own, so
 * that the others ship no state code.
 */
export function lowerTransitionHold(
  lowering: Lowering,
  action: Action,
): Call<Kernel.Action> | undefined {
  if (!reachesTransitions(action)) return undefined;
  if (!lowering.memo("pausesTransitions", () => titlePausesTransitions(lowering))) return undefined;
  const clears = action.kind === "stop" || (action.kind === "resume" && action.master);
  return call("holdTransitions", {
    change: clears ? "clear" : action.kind,
    delay: randomised(action.delay),
  });
}

import type { Action, Target } from "../../model/events.ts";
import type { Lowering } from "../lowering.ts";

function actionsByTarget({ title }: Lowering): Map<string, Action[]> {
  const found = new Map<string, Action[]>();
  for (const event of title.events.values()) {
    for (const action of event.actions) {
      if (!("exceptions" in action)) continue;
      for (const { kind, id } of [
        ...(action.target ? [action.target] : []),
        ...action.exceptions,
      ]) {
        const actions = found.get(`${kind}:${id}`) ?? [];
        actions.push(action);
        found.set(`${kind}:${id}`, actions);
      }
    }
  }
  return found;
}

/** The actions of the whole title that target or except a node or bus. */
export function actionsNaming(lowering: Lowering, { kind, id }: Target): Action[] {
  return (
    lowering.memo("actionsByTarget", () => actionsByTarget(lowering)).get(`${kind}:${id}`) ?? []
  );
}

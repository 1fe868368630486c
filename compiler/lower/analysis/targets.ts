import type { Action, Target } from "../../model/events.ts";
import type { Survey } from "./survey.ts";

function actionsByTarget({ title }: Survey): Map<string, Action[]> {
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
export function actionsNaming(survey: Survey, { kind, id }: Target): Action[] {
  return survey.memo("actionsByTarget", () => actionsByTarget(survey)).get(`${kind}:${id}`) ?? [];
}

/** The actions of the whole title that reach all objects, or all but some. */
export function untargetedActions(survey: Survey): Action[] {
  return survey.memo("untargetedActions", () =>
    [...survey.title.events.values()]
      .flatMap(({ actions }) => actions)
      .filter((action) => "exceptions" in action && !action.target),
  );
}

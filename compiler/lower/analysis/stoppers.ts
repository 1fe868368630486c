import type { Action, Event, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import { eventName } from "./names.ts";
import { routeOf } from "./routes.ts";
import type { Survey } from "./survey.ts";

/** Stands for the target of a Stop All. */
const EVERYTHING = "all";

/** The events whose Stop actions reach the same objects. */
interface Stoppers {
  exceptions: string[];
  names: string[];
}

function keyOf({ kind, id }: Target): string {
  return `${kind}:${id}`;
}

/** An event's actions, with those of the events that it posts. */
export function actionsOf({ title }: Survey, root: Event): Action[] {
  const events = new Set([root]);
  for (const { actions } of events) {
    for (const action of actions) {
      const posted = action.kind === "postEvent" && title.events.get(action.event);
      if (posted) events.add(posted);
    }
  }
  return [...events].flatMap(({ actions }) => actions);
}

/** By target, and then by exceptions. */
function indexStops(survey: Survey): Map<string, Map<string, Stoppers>> {
  const index = new Map<string, Map<string, Stoppers>>();
  for (const event of [...survey.title.events.values()].sort((a, b) => a.id - b.id)) {
    const name = eventName(survey, event);
    for (const action of actionsOf(survey, event)) {
      if (action.kind !== "stop") continue;
      const target = action.target ? keyOf(action.target) : EVERYTHING;
      const exceptions = action.exceptions.map(keyOf).sort();
      const groups = index.get(target) ?? new Map<string, Stoppers>();
      const group = groups.get(exceptions.join()) ?? { exceptions, names: [] };
      index.set(target, groups.set(exceptions.join(), group));
      if (group.names.at(-1) !== name) group.names.push(name);
    }
  }
  return index;
}

/** The names of the events that stop a sound or music track, in lists that all leaves share. */
export function stoppersOf(survey: Survey, leaf: Node): string[][] {
  const index = survey.memo("stops", () => indexStops(survey));
  const keys = [
    ...survey.lineage(leaf).map(({ id }) => keyOf({ kind: "node", id })),
    ...routeOf(survey, leaf).map(({ id }) => keyOf({ kind: "bus", id })),
  ];
  return [...keys, EVERYTHING]
    .flatMap((key) => [...(index.get(key)?.values() ?? [])])
    .filter(({ exceptions }) => !exceptions.some((key) => keys.includes(key)))
    .map(({ names }) => names);
}

import { diagnostic, InputError, type Diagnostic } from "../../model/diagnostics.ts";
import type { Event } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import type { Survey } from "../analysis/survey.ts";
import { actionSpan, durationOf, playedSpan } from "./events.ts";

/** From a node with no bound down to the deepest such node under it. */
function endlessTrail(survey: Survey, id: number): Node[] {
  const node = survey.title.nodes.get(id);
  if (!node) return [];
  const children = "children" in node ? node.children : [];
  const child = children.find((each) => playedSpan(survey, each).seconds === Infinity);
  return [node, ...(child ? endlessTrail(survey, child) : [])];
}

function causeOf(node: Node | undefined): string {
  if (!node) return "posts an event that never ends";
  if (node.kind === "sound") {
    return node.loops.value === 0 ? "loops" : "has a source or an effect that never dies away";
  }
  if (node.kind === "switch" || node.kind === "musicSwitch")
    return "waits for the next change for ever";
  return "repeats for ever";
}

function indeterminate(survey: Survey, event: Event): Diagnostic {
  const { file, path } = event.declared!;
  const action = event.actions.find((each) => actionSpan(survey, each, event).seconds === Infinity);
  const trail = action?.kind === "play" ? endlessTrail(survey, action.node) : [];
  const steps = trail.flatMap(({ id }) => {
    const { name, path: place } = survey.describe("node", id);
    return place ?? name ?? [];
  });
  const message = `${file}: ${path} is a "oneshot", but its end cannot be proved: ${steps.join(" → ") || "it"} ${causeOf(trail.at(-1))}.`;
  return diagnostic("ERR_INDETERMINATE_ONESHOT", message, {
    file,
    object: { kind: "event", id: event.id },
  });
}

/** Refuses a title with an event that is declared to end by itself and may not. */
export function checkDeclaredKinds(survey: Survey): void {
  const errors = [...survey.title.events.values()]
    .filter((event) => event.declared?.kind === "oneshot" && durationOf(survey, event) === null)
    .map((event) => indeterminate(survey, event));
  if (errors.length > 0) throw new InputError(errors);
}

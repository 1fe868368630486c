import { eventTree } from "../inspect/event-tree.ts";
import type { Declaration } from "../lower/code/expression.ts";
import type { Exported, LoweredEvent, Program } from "../lower/program/program.ts";
import { reachOf, referencesOf } from "../lower/program/support.ts";
import type { Title } from "../model/title.ts";
import type { EventDetails } from "./catalogue-types.ts";
import { eventProblems } from "./problems.ts";

function controlsOf({ meaning: { controls = [] } }: Declaration): string[] {
  return controls.map(({ kind, id }) => `${kind}:${id}`);
}

function controlsAboveBuses(event: Declaration): Set<string> {
  const reached = new Set([event]);
  for (const declaration of reached) {
    for (const next of referencesOf(declaration).references) {
      if (next.head.role !== "bus") reached.add(next);
    }
  }
  return new Set([...reached].flatMap(controlsOf));
}

/** An event and a dialogue event can share an ID, and a search of thousands for each is slow. */
function alone(title: Title, id: number, isDialogue: boolean): Title {
  const only = <Value>(all: Map<number, Value>, wanted: boolean): Map<number, Value> =>
    new Map(wanted ? [[id, all.get(id)!]] : []);
  return {
    ...title,
    events: only(title.events, !isDialogue),
    dialogueEvents: only(title.dialogueEvents, isDialogue),
  };
}

export function detailsOf(
  title: Title,
  program: Program,
  event: LoweredEvent | Exported,
): EventDetails {
  const { declarations, problems, units } = reachOf(event.declaration);
  const reached = [...declarations];
  const facts = "support" in event ? event : undefined;
  const attenuations = reached
    .filter(({ head }) => head.role === "attenuation")
    .map(({ head }) => title.attenuations.get(head.id as number));
  const cone = attenuations.find((attenuation) => attenuation?.cone)?.cone;
  const controls = [...new Set(reached.flatMap(controlsOf))];
  const own = controlsAboveBuses(event.declaration);
  return {
    tree: eventTree(alone(title, event.id, !facts), `${event.id}`, ""),
    problems: eventProblems(problems, program.titleWide),
    controls,
    busControls: controls.filter((control) => !own.has(control)),
    is3d: facts?.is3d ?? attenuations.length > 0,
    usesGameSends: units.includes("gameSends"),
    isLocalised: units.includes("localised"),
    radius: facts?.radius ?? null,
    cone: cone && { inner: cone.inner, outer: cone.outer },
  };
}

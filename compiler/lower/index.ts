import { withEvents, type Diagnostic } from "../model/diagnostics.ts";
import { nameOrId, type NamedKind } from "../model/names.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { eventName } from "./analysis/names.ts";
import { withTrackCurvesOnChildren } from "./analysis/track-curves.ts";
import { call } from "./code/call.ts";
import type { Declaration } from "./code/expression.ts";
import type { Problem } from "./code/head.ts";
import { lowerModulator } from "./controls/modulators.ts";
import {
  lowerGroup,
  lowerParameter,
  lowerStateGroup,
  lowerSwitchGroup,
  lowerTrigger,
} from "./controls/syncs.ts";
import { checkDeclaredKinds } from "./duration/declared-kinds.ts";
import { durationOf } from "./duration/events.ts";
import { lowerDialogues, lowerExternalSources } from "./events/dialogues.ts";
import { lowerEvent } from "./events/event.ts";
import { Lowering } from "./lowering.ts";
import { heardTopBuses, lowerBus } from "./mixing/buses.ts";
import { lowerNode } from "./nodes/node.ts";
import type { LowerOptions } from "./options.ts";
import { factsOf } from "./program/facts.ts";
import { LossTally } from "./program/losses.ts";
import type { Exported, ExportedGroup, LoweredEvent, Program } from "./program/program.ts";
import { ownLosses, reachOf, supportOf, titleWideProblems } from "./program/support.ts";

function sorted(ids: Iterable<Id>): Id[] {
  return [...ids].sort((a, b) => a - b);
}

function exportsOf(
  lowering: Lowering,
  kind: NamedKind,
  ids: Iterable<Id>,
  lower: (lowering: Lowering, id: Id) => Declaration,
): Exported[] {
  return sorted(ids).map((id) => ({
    id,
    name: nameOrId(lowering.title.descriptions, kind, id),
    declaration: lower(lowering, id),
  }));
}

function groupsOf(lowering: Lowering, kind: "state" | "switch"): ExportedGroup[] {
  const groups = kind === "state" ? lowering.title.stateGroups : lowering.title.switchGroups;
  const lower = (_: Lowering, id: Id): Declaration => lowerGroup(lowering, { kind, id });
  return exportsOf(lowering, `${kind}Group`, groups.keys(), lower).map((group) => ({
    ...group,
    values: groups.get(group.id)!.values.map((id) => ({
      id,
      name: nameOrId(lowering.title.descriptions, kind, id, group.id),
      code:
        kind === "state"
          ? call("stateValue", lowerStateGroup(lowering, group.id), id)
          : call("switchValue", lowerSwitchGroup(lowering, group.id), id),
    })),
  }));
}

function diagnosticOf({ diagnostic }: Problem, names: string[] = []): Diagnostic {
  if (!names.length || (diagnostic.object?.kind === "event" && names.length === 1))
    return diagnostic;
  return withEvents(diagnostic, names);
}

export function startLowering(title: Title, options: LowerOptions = {}): Lowering {
  const lowerers = { event: lowerEvent, node: lowerNode, bus: lowerBus, modulator: lowerModulator };
  return new Lowering(withTrackCurvesOnChildren(title), options, lowerers);
}

/** Settles inheritance, folds and prunes a title, and converts the media that its events reach. */
export async function lower(title: Title, options: LowerOptions = {}): Promise<Program> {
  const lowering = startLowering(title, options);
  checkDeclaredKinds(lowering);
  const models = sorted(options.events ?? title.events.keys()).map((id) => title.events.get(id)!);
  const declarations = models.map((event) => lowerEvent(lowering, event));
  const others = {
    dialogues: lowerDialogues(lowering),
    externalSources: lowerExternalSources(lowering),
    buses: exportsOf(lowering, "bus", title.buses.keys(), lowerBus),
    parameters: exportsOf(lowering, "parameter", title.parameters.keys(), lowerParameter),
    states: groupsOf(lowering, "state"),
    switches: groupsOf(lowering, "switch"),
    triggers: exportsOf(lowering, "trigger", title.triggers, lowerTrigger),
  };
  await lowering.finish();

  const titleWide = titleWideProblems(heardTopBuses(lowering));
  const tally = new LossTally(titleWide);
  const touched = new Map<Problem, string[]>(
    [...lowering.problems.values()].map((problem) => [problem, []]),
  );
  const byBank = new Map<string, LoweredEvent[]>(title.banks.map(({ name }) => [name, []]));
  const events = models.map((model, index) => {
    const declaration = declarations[index];
    const reach = reachOf(declaration);
    const event: LoweredEvent = {
      id: model.id,
      name: eventName(lowering, model),
      declaration,
      banks: model.banks,
      ...supportOf(reach, titleWide),
      units: reach.units,
      duration: durationOf(lowering, model),
      ...factsOf(lowering, model, declaration),
    };
    for (const problem of reach.problems)
      if (!titleWide.has(problem)) touched.get(problem)!.push(event.name);
    tally.add(event.name, event.support, ownLosses(reach, titleWide));
    for (const bank of model.banks) byBank.get(bank)!.push(event);
    return event;
  });

  return {
    events,
    ...others,
    banks: title.banks
      .map(({ id, name }) => ({ id, name, events: byBank.get(name)! }))
      .sort((a, b) => a.id - b.id),
    languages: title.languages,
    overrides: title.overrides ?? [],
    mediaFiles: lowering.mediaFiles,
    diagnostics: [...touched].map(([problem, names]) => diagnosticOf(problem, names)),
    losses: [...tally.byCause.values()],
    titleWide,
    missingMedia: lowering.missingMedia,
  };
}

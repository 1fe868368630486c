import type { Action, Event } from "../../model/events.ts";
import type { Id } from "../../model/values.ts";
import { compareText } from "../input/file.ts";
import { playedBy } from "./actions.ts";
import { addCatalogStops, eventIdOf } from "./carbon/events.ts";
import type { Graph } from "./graph.ts";
import { isHash } from "./ids.ts";
import { own, type Library } from "./library.ts";
import { pathText } from "./problems.ts";
import { Programs, type Step } from "./programs.ts";

/** Every event that any table mentions, by ID. */
function eventNames(library: Library): Map<Id, string> {
  const { json, sfx, sfxPath } = library;
  const { eventTargets, eventStops, switchSetters, programs } = json.music;
  const tables = [
    json.metadata.Events,
    sfx.events,
    sfx.programs,
    json.eventMedia,
    eventTargets,
    eventStops,
    switchSetters,
    programs,
  ];
  const names = new Map<Id, string>();
  for (const name of [...new Set(tables.flatMap(Object.keys))].sort(compareText)) {
    const id = eventIdOf(library, name);
    if (!names.has(id)) names.set(id, name);
    else
      library.problems.error(
        "ERR_DUPLICATE",
        [...sfxPath, "events", name],
        `has the same ID as the event "${names.get(id)}". Spell them alike, or rename one.`,
      );
  }
  return names;
}

function addDetails(library: Library, event: Event, name: string): void {
  const { json, sfx, sfxPath, problems } = library;
  const [listed, details] = [own(json.metadata.Events, name), own(sfx.events, name)];
  const kind = details?.kind ?? listed?.kind;
  const path = details?.kind ? [...sfxPath, "events", name] : ["metadata", "Events", name];
  if (kind) event.declared = { kind, file: problems.shown, path: pathText(path) };
  if (details?.limit) {
    const { maxInstances, cooldownMs, scope } = details.limit;
    event.limit = {
      instances: maxInstances,
      cooldown: cooldownMs / 1000,
      global: scope === "global",
    };
  }
  const notes = details?.notes ?? listed?.notes;
  library.catalogue.describe(
    { kind: "event", id: event.id },
    { name: isHash(name) ? undefined : name, notes },
  );
}

/** Whatever stopped, paused or set the sound of a replaced event does the same to its new sound. */
function reachStandIns(events: Iterable<Event>, standIns: Map<Id, Set<Id>>): void {
  for (const event of events) {
    event.actions = event.actions.flatMap((action): Action[] => {
      if (!("exceptions" in action)) return [action];
      const [exceptions, targets] = [action.exceptions, action.target ? [action.target] : []].map(
        (given) =>
          given.flatMap(({ kind, id }) =>
            [id, ...((kind === "node" && standIns.get(id)) || [])].map((each) => ({
              kind,
              id: each,
            })),
          ),
      );
      return action.target
        ? targets.map((target) => ({ ...action, target }))
        : [{ ...action, exceptions }];
    });
  }
}

export function readEvents(graph: Graph, music: Map<Id, Id>): void {
  const { library, targets } = graph;
  const { json, title, problems } = library;
  const programs = new Programs(graph, music);
  const isOverriding = title.banks.length > 0;
  const pending: [Event, Step[]][] = [];
  const standIns = new Map<Id, Set<Id>>();

  for (const [id, name] of eventNames(library)) {
    const steps = programs.stepsOf(name);
    const earlier = title.events.get(id);
    const listed =
      own(library.sfx.events, name)?.banks ??
      own(json.metadata.Events, name)?.soundbanks.map((file) => file.replace(/\.bnk$/i, "")) ??
      [];
    const banks =
      earlier?.banks ??
      (listed.length > 0 ? [...new Set(listed)].sort(compareText) : library.banks);
    const event = (!steps && earlier) || { id, banks, actions: [], missingActions: [] };
    title.events.set(id, event);
    addDetails(library, event, name);
    if (!steps) continue;
    pending.push([event, steps]);
    if (isOverriding)
      (title.overrides ??= []).push({
        kind: "event",
        id,
        name,
        file: problems.file,
        replaces: Boolean(earlier),
      });

    const roots = steps.flatMap((step) =>
      "kind" in step && step.kind === "play" ? [step.node] : [],
    );
    for (const above of playedBy(earlier).flatMap((node) => targets.lineage(node))) {
      const others = roots.filter((root) => !targets.lineage(root).includes(above));
      standIns.set(above, new Set([...(standIns.get(above) ?? []), ...others]));
    }
  }

  graph.finish();
  targets.restoreParents(graph, programs.roots);
  for (const [event, steps] of pending)
    event.actions = steps.flatMap((step) => ("kind" in step ? step : step()));
  addCatalogStops(library);
  reachStandIns(title.events.values(), standIns);
}

import { isDeepStrictEqual } from "node:util";
import type { Action } from "../../model/events.ts";
import type { Id } from "../../model/values.ts";
import { actionOf, playOf, readAction, stopOf, targetsOf } from "./actions.ts";
import { flatActions } from "./carbon/events.ts";
import type { Above, Graph } from "./graph.ts";
import { idOf } from "./ids.ts";
import { own } from "./library.ts";
import type { JsonPath } from "./problems.ts";
import type { ActionJson } from "./schema/actions.ts";
import { edgeTo, type EdgeJson } from "./schema/nodes.ts";
import { seconds } from "./units.ts";

/** An action, or a way to make some once every node that they might reach exists. */
export type Step = Action | (() => Action[]);

function isPlain({ gainDb, gainDbRanges, gainCurves, rtpcCurves }: EdgeJson): boolean {
  return !gainDb && gainDbRanges.length + gainCurves.length + rtpcCurves.length === 0;
}

/** Reads what each event of a library does. */
export class Programs {
  /** The trees that events play. */
  readonly roots = new Set<Id>();
  readonly #graph: Graph;
  readonly #music: Map<Id, Id>;

  constructor(graph: Graph, music: Map<Id, Id>) {
    this.#graph = graph;
    this.#music = music;
  }

  /** Undefined for an event that is only listed. */
  stepsOf(name: string): Step[] | undefined {
    const { metadata } = this.#graph.library.json;
    const flags = own(metadata.Events, name);
    const above = { trail: [], loops: flags?.isLoop, spatial: flags && !flags.is2D };
    const parts = [this.#sfxSteps(name, above), this.#musicSteps(name, above)];
    return parts.some(Boolean)
      ? parts.flatMap((steps) => steps ?? [])
      : flatActions(this.#graph, name, above);
  }

  #play(edge: EdgeJson, path: JsonPath, above: Above): Action {
    const { entries, targets, library } = this.#graph;
    const id = idOf(edge.nodeId);
    const outside = entries.has(id)
      ? undefined
      : (this.#music.get(id) ?? targets.earlier(edge.nodeId));
    if (outside && !isPlain(edge)) {
      library.problems.error(
        "ERR_BAD_VALUE",
        path,
        "has a gain or a curve, which an edge to music or to a bank's node cannot have.",
      );
    }
    const node = outside ?? this.#graph.follow(edge, path, above);
    if (node && !outside) this.roots.add(node);
    return playOf(node, edge);
  }

  #program(actions: ActionJson[], at: JsonPath, above: Above): Step[] {
    const { library, targets } = this.#graph;
    return actions.map((action, index) =>
      action.kind === "play"
        ? this.#play(action.child, [...at, index, "child"], above)
        : () => readAction(library, targets, action, [...at, index]),
    );
  }

  #sfxSteps(name: string, above: Above): Step[] | undefined {
    const { sfx, sfxPath, problems } = this.#graph.library;
    const [eventPath, programPath] = ["events", "programs"].map((table) => [
      ...sfxPath,
      table,
      name,
    ]);
    const edges = own(sfx.events, name)?.play;
    const program = own(sfx.programs, name);
    if (!program)
      return edges?.map((edge, index) => this.#play(edge, [...eventPath, index], above));

    const comparable = (edge: EdgeJson): object => ({
      ...edge,
      nodeId: idOf(edge.nodeId),
      notes: "",
    });
    const played = program.flatMap((action) =>
      action.kind === "play" ? [comparable(action.child)] : [],
    );
    const isWhole = !problems.isDamaged(eventPath) && !problems.isDamaged(programPath);
    if (edges && isWhole && !isDeepStrictEqual(edges.map(comparable), played)) {
      const cause = `disagrees with programs: it must list the edges of that program's play actions, in order.`;
      problems.error("ERR_EVENTS_DISAGREE", eventPath, cause);
    }
    return this.#program(program, programPath, above);
  }

  /** Carbon does not record their order. Values are set first, so that what starts sees them. */
  #musicSteps(name: string, above: Above): Step[] | undefined {
    const { library, targets } = this.#graph;
    const { switchSetters, eventStops, eventTargets, programs } = library.json.music;
    if (
      ![switchSetters, eventStops, eventTargets, programs].some((table) =>
        Object.hasOwn(table, name),
      )
    )
      return undefined;
    const setters = (own(switchSetters, name) ?? []).map(({ kind, groupId, targetId, delayMs }) => {
      const group = library.syncs.group(kind, groupId, "id");
      const value = library.syncs.value(group, targetId, "id");
      return actionOf(
        { kind: kind === "state" ? "setState" : "setSwitch", group: group.id, value },
        { delay: seconds(delayMs) },
      );
    });
    const stops = (own(eventStops, name) ?? []).map(
      (ref, index) => (): Action[] =>
        targetsOf(library, targets, ref, false, ["music", "eventStops", name, index]).map(
          ({ id }) => stopOf(id),
        ),
    );
    const plays = (own(eventTargets, name) ?? []).map((ref, index) =>
      this.#play(edgeTo(ref), ["music", "eventTargets", name, index], above),
    );
    return [
      ...setters,
      ...stops,
      ...plays,
      ...this.#program(own(programs, name) ?? [], ["music", "programs", name], above),
    ];
  }
}

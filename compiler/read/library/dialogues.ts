import type { Id } from "../../model/values.ts";
import type { Graph } from "./graph.ts";
import { idOf } from "./ids.ts";
import { entriesOf } from "./library.ts";
import { keysOf } from "./music-parts.ts";
import type { JsonPath } from "./problems.ts";
import { edgeTo } from "./schema/nodes.ts";

export function readDialogues(graph: Graph): void {
  const { library, entries, targets } = graph;
  const { json, syncs, title, banks } = library;
  const nodeOf = (ref: string, path: JsonPath): Id =>
    (entries.has(idOf(ref)) ? undefined : targets.earlier(ref)) ??
    graph.follow(edgeTo(ref), path, { trail: [] });

  for (const [id, { key, json: given, path }] of library.index(json.dialogueEvents, [
    "dialogueEvents",
  ])) {
    const groups = given.argumentGroups.map(({ groupType, groupId }) =>
      syncs.group(groupType, groupId),
    );
    const paths = entriesOf(given.cases).flatMap(([values, { nodeId, weight, probability }]) => {
      const at = [...path, "cases", values];
      const keys = keysOf(library, groups, values, at);
      return keys ? [{ keys, node: nodeId ? nodeOf(nodeId, at) : 0, weight, probability }] : [];
    });
    const tree = { groups, mode: given.mode, paths };
    title.dialogueEvents.set(id, { id, banks, probability: given.probability, tree });
    library.describe("dialogueEvent", id, key, undefined, given.notes);
  }
}

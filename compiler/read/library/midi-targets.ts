import type { Id } from "../../model/values.ts";
import type { Graph } from "./graph.ts";
import { idOf } from "./ids.ts";
import { entriesOf } from "./library.ts";
import { edgeTo } from "./schema/nodes.ts";

/** Gives music its instruments: nodes of `sfx`, or of the banks. `music` has the title's IDs. */
export function readMidiTargets(graph: Graph, music: Map<Id, Id>): void {
  const { json, title } = graph.library;
  for (const [key, { midiTarget: ref }] of entriesOf(json.music.nodes)) {
    const node = title.nodes.get(music.get(idOf(key)) ?? 0);
    if (!node || !ref) continue;
    const path = ["music", "nodes", key, "midiTarget"];
    const outside = graph.entries.has(idOf(ref)) ? undefined : graph.targets.earlier(ref);
    node.midiTarget = outside ?? graph.follow(edgeTo(ref), path, { trail: [] });
  }
}

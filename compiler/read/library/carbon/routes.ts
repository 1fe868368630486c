import type { NodeBase } from "../../../model/nodes.ts";
import { idOf } from "../ids.ts";
import { own, type Library } from "../library.ts";
import { add, setSends } from "../mixing.ts";
import type { JsonPath } from "../problems.ts";
import type { LeafJson } from "./schema/routes.ts";

/** Carbon's routing of a sound or a music track, from the leaf or from the bus graph. */
export function route(
  library: Library,
  node: NodeBase,
  leaf: LeafJson,
  at: JsonPath,
  table: "sfxRoutes" | "musicRoutes",
): void {
  const { busGraph } = library.json;
  const key = String(at.at(-1));
  const index = own(busGraph[table], key);
  const graphed = index === undefined ? undefined : busGraph.routes[index];
  if (index !== undefined && !graphed && !library.problems.isDamaged(["busGraph", "routes"])) {
    library.problems.error(
      "ERR_MISSING_REFERENCE",
      ["busGraph", table, key],
      `names route ${index}, which is not in busGraph.routes.`,
    );
  }
  const named = leaf.outputBusId ?? leaf.busPathIds.at(0);
  if (graphed && named && idOf(named) !== idOf(graphed.outputBusId)) {
    library.problems.error(
      "ERR_BAD_VALUE",
      [...at, "outputBusId"],
      `disagrees with busGraph.routes[${index}].`,
    );
  }
  const [json, path] = graphed ? [graphed, ["busGraph", "routes", index!]] : [leaf, at];
  const ref = json.outputBusId ?? named;
  if (ref) node.outputBus = library.bus(ref, [...path, "outputBusId"], true)?.id;
  // Only the node that names the bus has an output bus volume.
  add(node, ref ? "outputBusVolume" : "volume", json.authoredOutputBusVolumeDb);
  // A bus that is described has its own gains, of which these are the sums.
  if (!node.outputBus || library.impliedBuses.has(node.outputBus)) {
    add(node, "volume", json.authoredBusVolumeDb + json.authoredBusMakeUpGainDb);
  }
  if (graphed?.userAuxSends.length)
    setSends(library, node, graphed.userAuxSends, [...path, "userAuxSends"]);
  if (graphed?.reflectionsAuxSend)
    node.reflectionsBus = idOf(graphed.reflectionsAuxSend.targetBusId);
}

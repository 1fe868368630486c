import type { Node } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import { lowerBus, masterBusId } from "../../mixing/buses.ts";
import type { Declaration } from "../../code.ts";
import type { Lowering } from "../../lowering.ts";

/** The buses that carry every sound under a node, nearest first; undefined if it has no sounds. */
function sharedRoute(lowering: Lowering, node: Node | undefined): Id[] | undefined {
  const { nodes, buses } = lowering.title;
  if (node?.kind === "sound") {
    const route = [];
    let id = lowering.overrider(node, "outputBus")?.outputBus || masterBusId(lowering);
    for (; id; id = buses.get(id)?.parent ?? 0) route.push(id);
    return route;
  }
  if (node?.kind !== "randomSequence" && node?.kind !== "switch" && node?.kind !== "blend") {
    return undefined;
  }
  return lowering.memo(`sharedRoute:${node.id}`, () => {
    const routes = node.children
      .map((id) => sharedRoute(lowering, nodes.get(id)))
      .filter((route) => route !== undefined);
    return routes[0]?.filter((id) => routes.every((route) => route.includes(id)));
  });
}

/** The nearest bus that carries all of a container's sounds. */
export function lowerSharedBus(lowering: Lowering, container: Node): Declaration | undefined {
  const id = sharedRoute(lowering, container)?.[0];
  return id ? lowerBus(lowering, id) : undefined;
}

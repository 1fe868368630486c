import { isContainer, type Node } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import { busesOf } from "../../analysis/routes.ts";
import type { Declaration } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import type { Lowering } from "../../lowering.ts";

/** The buses that carry every sound under a node, nearest first; undefined if it has no sounds. */
function sharedRoute(lowering: Lowering, node: Node | undefined): Id[] | undefined {
  const { nodes } = lowering.title;
  if (node?.kind === "sound") return busesOf(lowering, node).map(({ id }) => id);
  if (!node || !isContainer(node)) return undefined;
  return lowering.memo(`sharedRoute:${node.id}`, () => {
    const routes = node.children
      .map((id) => sharedRoute(lowering, nodes.get(id)))
      .filter((route) => route !== undefined);
    return routes[0]?.filter((id) => routes.every((route) => route.includes(id)));
  });
}

/** The nearest bus that carries all of a container's sounds. */
export function lowerSharedBus(
  lowering: Lowering,
  container: Node,
): Declaration<Kernel.Bus> | undefined {
  const id = sharedRoute(lowering, container)?.[0];
  return id ? lowering.bus(id) : undefined;
}

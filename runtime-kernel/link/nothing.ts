import unit from "#unit/nothing";
import type { Node, NodeSettings } from "./records.ts";

/** Stands in for a node that cannot be played, so that a playlist keeps its other places. */
export function nothing(settings: NodeSettings): Node {
  return { kind: "node", unit, ...settings };
}

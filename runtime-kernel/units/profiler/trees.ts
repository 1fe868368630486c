import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { DecisionTree } from "../../link/containers/decision-tree.ts";
import type { Cause } from "../../link/profiler/reports.ts";
import { groupValue } from "./objects.ts";

type Tree = Omit<Live<DecisionTree<never>>, "paths"> & Pick<DecisionTree<NodeRecord>, "paths">;

/** The ID of the state "None", which music takes a group to be in until it is set. */
const NONE_STATE = 748895195;

/** A music switch container's. */
export function treeOf(node: object): Tree | undefined {
  return (node as Tree).paths && (node as Tree);
}

/** It draws no number, so a path with any chance counts. */
export function readTree(tree: Tree, playback: Playback): { cause: Cause; isEmpty: boolean } {
  const values = tree.groups.map((group) =>
    groupValue(group, playback.engine.read(group, playback)),
  );
  const held = values.map(({ kind, value }) => value || (kind === "state" ? NONE_STATE : 0));
  const matching = tree.paths.filter(({ keys }) =>
    keys.every((key, at) => !key || key === held[at]),
  );
  const candidates = tree.weighted ? matching : matching.slice(0, 1);
  return { cause: { values }, isEmpty: !candidates.some(({ leaf }) => leaf) };
}

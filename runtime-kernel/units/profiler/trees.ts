import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { DecisionTree } from "../../link/containers/decision-tree.ts";
import type { Cause } from "../../link/profiler/reports.ts";
import { groupValue } from "./objects.ts";

type Tree = Omit<Live<DecisionTree<never>>, "paths"> & Pick<DecisionTree<NodeRecord>, "paths">;

/** The ID of the state "None", which music, but not dialogue, takes a group to be in until it is set. */
const NONE_STATE = 748895195;

/** A music switch container's, or a dialogue event's action's. */
export function treeOf(record: object): Tree | undefined {
  return (record as Tree).paths && (record as Tree);
}

/** It draws no number, so a path with any chance counts. */
export function readTree(tree: Tree, playback: Playback): { cause: Cause; isEmpty: boolean } {
  const values = tree.groups.map((group) =>
    groupValue(group, playback.engine.read(group, playback)),
  );
  const unsetState = playback.parent ? NONE_STATE : 0;
  const held = values.map(({ kind, value }) => value || (kind === "state" ? unsetState : 0));
  const matching = tree.paths.filter(({ keys }) =>
    keys.every((key, at) => !key || key === held[at]),
  );
  const candidates = tree.weighted ? matching : matching.slice(0, 1);
  return { cause: { values }, isEmpty: !candidates.some(({ leaf }) => leaf) };
}

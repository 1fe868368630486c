import type { DecisionTree } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import { choose, Malformed, type Cursor } from "../cursor.ts";
import { checkLimit, MAX_NESTING } from "../limits.ts";
import { readGroupKind } from "./syncs.ts";

const MODES = ["bestMatch", "weighted"] as const;
const BRANCH_SIZE = 12;

interface Branch {
  key: Id;
  /** In a leaf, the node to play. Elsewhere, the first child's index and, above it, their count. */
  link: number;
  weight: number;
  probability: number;
}

function flatten(branches: Branch[], depth: number): DecisionTree["paths"] {
  const paths: DecisionTree["paths"] = [];
  const visited = new Set<Branch>();

  function visit(branch: Branch | undefined, keysAbove: Id[] | undefined): void {
    if (!branch || visited.has(branch)) throw new Malformed("its paths do not form a tree");
    visited.add(branch);
    const keys = keysAbove ? [...keysAbove, branch.key] : [];
    const { link, weight, probability } = branch;
    if (keys.length === depth) {
      paths.push({ keys, node: link, weight, probability });
      return;
    }
    for (let child = 0; child < link >>> 16; child++)
      visit(branches[(link & 0xffff) + child], keys);
  }

  if (depth > 0 && branches.length > 0) visit(branches[0], undefined);
  return paths;
}

export function readDecisionTree(cursor: Cursor): DecisionTree {
  const groupIds = cursor.ids(cursor.u32());
  const groups = groupIds.map((id) => ({ kind: readGroupKind(cursor), id }));
  checkLimit(groups.length, MAX_NESTING, "groups in its decision tree");
  const size = cursor.u32();
  const mode = choose(MODES, cursor.u8(), "decision mode");
  const stored = cursor.section(size);
  const branches = stored.list(Math.floor(size / BRANCH_SIZE), () => ({
    key: stored.u32(),
    link: stored.u32(),
    weight: stored.u16(),
    probability: stored.u16(),
  }));
  stored.expectEnd();
  return { groups, mode, paths: flatten(branches, groups.length) };
}

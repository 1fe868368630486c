import type { DecisionTree } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import type { SettingsOf } from "../code/call.ts";
import type { Declaration } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, unless } from "../code/values.ts";
import { valueName } from "../controls/ids.ts";
import { lowerGroup } from "../controls/syncs.ts";
import type { Lowering } from "../lowering.ts";

type Path = DecisionTree["paths"][number];

function wildcardsOf({ keys }: Path): number {
  return keys.filter((key) => !key).length;
}

/** Fewest wildcards first; of two with as many, the one that is exact in an earlier group. */
function byBestMatch(a: Path, b: Path): number {
  const differs = a.keys.findIndex((key, at) => !key !== !b.keys[at]);
  const tie = differs < 0 ? 0 : a.keys[differs] ? -1 : 1;
  return wildcardsOf(a) - wildcardsOf(b) || tie;
}

/** The fields of the kernel's `DecisionTree`. `lowerLeaf` is not called for an empty path. */
export function lowerDecisionTree(
  lowering: Lowering,
  { groups, mode, paths }: DecisionTree,
  lowerLeaf: (node: Id) => Declaration<Kernel.Node> | undefined,
): Pick<SettingsOf<"musicSwitch">, "groups" | "weighted" | "paths"> {
  const weighted = mode === "weighted";
  return {
    groups: groups.map((group) => lowerGroup(lowering, group)),
    weighted: ifSet(weighted),
    paths: paths.toSorted(byBestMatch).map(({ keys, node, weight, probability }) => ({
      keys: keys.map((key, at) => (key ? valueName(lowering, groups[at], key) : "*")),
      leaf: node ? lowerLeaf(node) : undefined,
      weight: weighted ? unless(weight, 50) : undefined,
      probability: unless(probability, 100),
    })),
  };
}

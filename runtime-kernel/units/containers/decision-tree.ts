import type { Engine } from "../../engine/index.ts";
import type { DecisionPath, DecisionTree } from "../../link/containers/decision-tree.ts";
import { drawWeighted } from "./weighted.ts";

type Choices<Leaf> = Pick<DecisionTree<Leaf>, "paths" | "weighted">;

/** Whether something with a chance of 0 to 100 happens. A certainty draws no number. */
export function happens(engine: Engine, probability = 100): boolean {
  return probability >= 100 || engine.random() * 100 < probability;
}

/** The path for one value a group, if any matches and its probability lets it play. */
export function resolvePath<Leaf>(
  engine: Engine,
  { paths, weighted }: Choices<Leaf>,
  values: readonly number[],
): DecisionPath<Leaf> | undefined {
  const matching = paths.filter(({ keys }) => keys.every((key, at) => !key || key === values[at]));
  let [path] = matching;
  if (weighted && matching.length > 1) {
    // A weight of 100 excludes all lower ones, and 0 counts only if every weight is 0.
    const certain = matching.filter(({ weight }) => weight === 100);
    const allZero = matching.every(({ weight }) => weight === 0);
    const candidates = certain.length ? certain : matching;
    path = drawWeighted(engine, candidates, ({ weight = 50 }) => (allZero ? 1 : weight));
  }
  return path && happens(engine, path.probability) ? path : undefined;
}

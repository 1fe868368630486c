import { expect, test } from "vitest";
import { startLowering } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { allSets, inputOf, optionsOf } from "./bank-sets.ts";

test.each(allSets)("every container of %s is lowered whole", async (set) => {
  const { title } = await readTitle([inputOf(set)], optionsOf(set));
  const lowering = startLowering(title);
  const containers = [...title.nodes.values()].filter(({ kind }) =>
    ["randomSequence", "switch", "blend"].includes(kind),
  );
  const codes = containers
    .flatMap(({ id }) => [...lowering.node(id).problems])
    .filter(({ lowersSupport }) => lowersSupport)
    .map(({ diagnostic }) => diagnostic.code);
  expect(codes.filter((code) => code !== "WARN_MISSING_OBJECT")).toEqual([]);
});

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startLowering } from "../../compiler/lower/index.ts";
import { readTitle } from "../../compiler/read/index.ts";
import { CORPUS } from "../support/package.ts";

const sets = readdirSync(CORPUS).filter((name) => /-\d+$/.test(name));

test.each(sets)("every container of %s is lowered whole", async (set) => {
  const { title } = await readTitle([join(CORPUS, set)]);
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

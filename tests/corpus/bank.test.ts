import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { expectMutantsHandled } from "../compiler/read/bank/mutants.ts";
import { expectedOf, expectedSets, filesOf, readBanks, readObjects, sets } from "./bank-sets.ts";

describe.each(sets)("%s", (set) => {
  const banks = readBanks(set);

  test("reads with nothing skipped", () => {
    const diagnostics = banks.flatMap((bank) => bank.diagnostics);
    expect(diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
    const events = banks.flatMap((bank) => [...bank.events.values()]);
    const actions = events.flatMap((event) => event.actions);
    expect(events.flatMap((event) => event.missingActions)).toEqual([]);
    expect(actions.filter(({ kind }) => kind === "unknown")).toEqual([]);
  });

  test("names every property that an RTPC or a state drives on a node or bus", () => {
    const driven = banks
      .flatMap((bank) => [...bank.nodes.values(), ...bank.buses.values()])
      .flatMap(({ rtpcs, states }) => [
        ...rtpcs.map(({ property }) => property),
        ...states.flatMap((group) => group.states.flatMap(({ values }) => Object.keys(values))),
      ]);
    expect(driven.filter((property) => property.startsWith("unknown"))).toEqual([]);
  });

  test("gives a model or a diagnostic when its Init bank is mutated", () => {
    expectMutantsHandled(readFileSync(filesOf(set, "banks", "init.bnk")[0]), 200);
  });
});

test.each(expectedSets)("%s has the expected number of each kind of object", (set) => {
  const ids = {};
  for (const [kind, stored] of readBanks(set).flatMap((bank) => Object.entries(bank.objectIds))) {
    ids[kind] = new Set([...(ids[kind] ?? []), ...stored]);
  }
  const counts = Object.fromEntries(Object.entries(ids).map(([kind, { size }]) => [kind, size]));
  expect(counts).toEqual(expectedOf(set).objects);
});

test("one title gives one model in versions 135 and 140, but for a volume that was moved", () => {
  const [older, newer] = ["tetris-135", "tetris-140"].map((set) => readObjects(set));
  const musicSwitch = older.nodes.get(224386346);
  expect(musicSwitch.properties.volume).toBe(1);
  delete musicSwitch.properties.volume;
  const parent = older.nodes.get(musicSwitch.parent);
  parent.properties.volume = (parent.properties.volume ?? 0) + 1;

  expect(older.nodes.size).toBeGreaterThan(30);
  expect(newer).toEqual(older);
});

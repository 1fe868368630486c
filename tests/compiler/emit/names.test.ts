import fc from "fast-check";
import { expect, test } from "vitest";
import { distinctNames, fileNames } from "../../../compiler/emit/distinct-names.ts";
import { toIdentifier } from "../../../compiler/emit/identifiers.ts";
import { nameToId } from "../../../compiler/model/names.ts";
import { AWKWARD_EVENTS, awkwardTitle } from "../../support/awkward-title.ts";
import { compiled } from "../../support/compiled.ts";

test("every name gives its own export, and a valid identifier is kept", async () => {
  const { Events, Switches, files } = await compiled(awkwardTitle);
  expect(
    Object.values(Events)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(AWKWARD_EVENTS.toSorted());
  for (const name of ["two_words", "café", "CAFÉ", "then", "play", "event", "爆発"])
    expect(Events[name].name).toBe(name);
  expect(Events[`two_words_${nameToId("two words")}`].name).toBe("two words");
  expect(Events.class_.name).toBe("class");
  expect(Events._1up.name).toBe("1up");
  expect(Switches.Switch.__proto___.id).toBe(nameToId("__proto__"));
  expect([...files.keys()].filter((path) => !/^(\w+\/)?[\w.-]+$/.test(path))).toEqual([]);
});

const items = fc
  .array(
    fc.oneof(
      fc.string({ unit: fc.constantFrom("a", "A", "_", " ", "1", "/", "."), maxLength: 3 }),
      fc.string({ unit: "binary" }),
    ),
  )
  .map((names) => names.map((name, id) => ({ id, name })));

test("identifiers are distinct, valid and independent of order", () => {
  fc.assert(
    fc.property(items, (named) => {
      const names = distinctNames(named, toIdentifier);
      expect(new Set(names.values()).size).toBe(named.length);
      for (const name of names.values())
        expect(() => new Function(`"use strict"; const ${name} = 1;`)).not.toThrow();
      const reversed = distinctNames(named.toReversed(), toIdentifier);
      for (const item of named) expect(reversed.get(item)).toBe(names.get(item));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("file names differ in more than case, and stay in their folder", () => {
  fc.assert(
    fc.property(items, (named) => {
      const names = [...fileNames(named).values()];
      expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(named.length);
      for (const name of names) expect(name).toMatch(/^[^./\\][^/\\]*$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

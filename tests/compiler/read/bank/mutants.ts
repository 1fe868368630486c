import fc from "fast-check";
import { expect } from "vitest";
import { InputError } from "../../../../compiler/model/diagnostics.ts";
import { readBank } from "../../../../compiler/read/bank/index.ts";

const FILE = "Mutant.bnk";

function hasOnlyFiniteNumbers(value) {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return true;
  return (value instanceof Map ? [...value.values()] : Object.values(value)).every(
    hasOnlyFiniteNumbers,
  );
}

function diagnosticsOf(bytes) {
  try {
    const contents = readBank(bytes, FILE, "Mutant");
    expect(hasOnlyFiniteNumbers(contents)).toBe(true);
    return contents.diagnostics;
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics;
    throw error;
  }
}

/** Overwrites and cuts a valid bank: each result must be a sane model or name the file at fault. */
export function expectMutantsHandled(valid, numRuns) {
  const offset = fc.noBias(fc.nat(valid.length - 4));
  const patch = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 4 }),
    fc.constantFrom([0xff, 0xff, 0xff, 0xff], [0xff, 0xff, 0xff, 0x7f], [0, 0, 0, 0], [1]),
  );
  const edits = fc.array(fc.tuple(offset, patch), { minLength: 1, maxLength: 6 });
  const length = fc.option(offset, { freq: 2, nil: valid.length });
  let reported = 0;
  fc.assert(
    fc.property(edits, length, (changes, end) => {
      const bytes = Uint8Array.from(valid);
      for (const [at, replacement] of changes) bytes.set(replacement, at);
      const diagnostics = diagnosticsOf(bytes.subarray(0, end));
      for (const { message } of diagnostics) expect(message).toContain(FILE);
      if (diagnostics.length > 0) reported++;
    }),
    { seed: 150, numRuns },
  );
  expect(reported).toBeGreaterThan(numRuns / 10);
}

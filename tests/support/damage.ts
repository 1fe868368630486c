import fc from "fast-check";
import { expect } from "vitest";
import { eventTree } from "../../compiler/inspect/event-tree.ts";
import { inventoryOf } from "../../compiler/inspect/inventory.ts";
import { summaryOf } from "../../compiler/inspect/summary.ts";
import { InputError } from "../../compiler/model/diagnostics.ts";
import type { ReadResult } from "../../compiler/read/index.ts";

/** Copies with a few of the first `reach` bytes overwritten, some of them also cut short. */
export function damaged(bytes: Uint8Array, reach = bytes.length) {
  // fast-check favours small numbers, which would spare the end of the file.
  const place = (limit: number) => fc.noBias(fc.nat(limit - 1));
  const value = fc.oneof(fc.nat(255), fc.constantFrom(0, 255, ...Buffer.from('<>"{}[]\t\n9')));
  const edits = fc.array(fc.tuple(place(reach), value), { maxLength: 4 });
  return fc.tuple(edits, fc.option(place(bytes.length), { freq: 2 })).map(([changes, cut]) => {
    const copy = Uint8Array.from(bytes);
    for (const [at, byte] of changes) copy[at] = byte;
    return changes.length < 2 ? copy.subarray(0, cut ?? undefined) : copy;
  });
}

/** A title must also be one that `inspect` can show. */
export async function expectTitleOrRefusal(reading: Promise<ReadResult>) {
  const outcome = await reading.catch((error) => {
    if (!(error instanceof InputError)) throw error;
    return error;
  });
  for (const { code } of outcome.diagnostics) expect(code).toMatch(/^(ERR|WARN|INFO)_/);
  if (outcome instanceof InputError) return;
  summaryOf(inventoryOf(outcome.title));
  for (const id of outcome.title.events.keys()) eventTree(outcome.title, String(id), "input");
}

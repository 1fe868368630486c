import { inventoryOf, type Inventory } from "./inspect/inventory.ts";
import type { Diagnostic } from "./model/diagnostics.ts";
import { readTitle, type Input, type ReadOptions } from "./read/index.ts";
import { asWarnings } from "./warning-levels.ts";

export interface Inspection extends Inventory {
  diagnostics: Diagnostic[];
}

/** What a title holds. It prints nothing, and throws `InputError` for unusable input. */
export async function inspect(
  input: Input | Input[],
  options: ReadOptions = {},
): Promise<Inspection> {
  const { title, diagnostics } = await readTitle([input].flat(), options);
  return { ...inventoryOf(title), diagnostics: asWarnings(diagnostics) };
}

import { budgetOf, type Engine } from "../../engine/index.ts";

/** JSON has turned Infinity into null. */
export function command(engine: Engine, bytes: number | null): void {
  const budget = budgetOf(engine);
  budget.totalBytes = bytes ?? Infinity;
  budget.checkSoon();
}

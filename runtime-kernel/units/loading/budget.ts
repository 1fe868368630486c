import type { Engine } from "../../engine/index.ts";

/** JSON has turned Infinity into null. */
export function command({ media: { budget } }: Engine, bytes: number | null): void {
  budget.totalBytes = bytes ?? Infinity;
  budget.checkSoon();
}

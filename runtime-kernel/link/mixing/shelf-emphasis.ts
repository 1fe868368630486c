import unit from "#unit/nothing";
import type { Feature } from "../records.ts";

export interface ShelfEmphasis {
  readonly kind: string;
  readonly emphasis?: number;
}

/** For a root bus: from -1 to 1, how far every dual-shelf filter's gain moves to its lower shelf. */
export function shelfEmphasis(emphasis: number): Feature {
  const feature = { kind: "shelfEmphasis", unit, emphasis };
  return feature;
}

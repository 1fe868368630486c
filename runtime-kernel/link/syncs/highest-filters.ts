import unit from "#unit/modifiers/highest-filter";
import type { Feature, Modifier } from "../records.ts";

export interface FilterExcessSettings {
  readonly property: string;
  readonly over: "lowPass" | "highPass";
}

/** On a root bus: its voices take the highest filter value that reaches them, not the sum. */
export function highestFilters(): Feature {
  return { kind: "highestFilters", unit };
}

/** Makes an output or send filter count only where it is higher than the voice's own. */
export function filterExcess(settings: FilterExcessSettings): Modifier {
  return { unit, ...settings };
}

import type { UnitCode } from "./unit.ts";

/** An effect or a source with its settings. */
export interface PluginRecord {
  readonly unit: UnitCode;
  readonly settings: object;
}

export function plugin(unit: UnitCode, settings: object): PluginRecord {
  return { unit, settings };
}

import type { UnitCode } from "./unit.ts";

/** An effect or a source with its settings. */
export interface PluginRecord {
  readonly unit: UnitCode;
  readonly settings: object;
  /** The setting that a modifier's property stands for, where their names differ. */
  readonly settingNames?: Readonly<Record<string, string>>;
}

export function plugin(unit: UnitCode, settings: object): PluginRecord {
  return { unit, settings };
}

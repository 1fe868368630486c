import { plugin, type PluginRecord } from "../plugin.ts";
import type { Linked } from "../records.ts";
import type { UnitCode } from "../unit.ts";

/** `load` sends its unit a command, on which the unit runs its code ahead of the first sound. */
export interface Rehearsal extends Linked {
  readonly kind: "rehearsal";
  readonly unit: UnitCode;
}

/** An effect whose code takes longer than a block to run for the first time. */
export function rehearsed(unit: UnitCode, settings: object): PluginRecord {
  const rehearsal: Rehearsal = { kind: "rehearsal", unit };
  return Object.assign(plugin(unit, settings), { rehearsal });
}

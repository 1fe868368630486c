import unit from "#unit/limits/arbiter";
import type { Feature, Modifier } from "../records.ts";

export interface VoicePrioritySettings {
  /** The node that sets it. */
  readonly id: number;
  /** 0 to 100. A voice with no such feature has 50. */
  readonly priority: number;
  /** Added in full at the attenuation's maximum distance, and in proportion before it. */
  readonly priorityDistanceOffset?: number;
  /** Of `priority`. */
  readonly modifiers?: readonly Modifier[];
}

/** Decides which voices lose when a limit is passed. */
export function voicePriority(settings: VoicePrioritySettings): Feature {
  return { kind: "voicePriority", unit, ...settings };
}

import type { Modifier, Sync } from "../records.ts";
import type { UnitCode } from "../unit.ts";

export const LFO_WAVEFORMS = ["sine", "triangle", "square", "sawUp", "sawDown", "random"] as const;

export interface ModulatorSettings {
  readonly id: number;
  /** What shares one running copy: "voice" by default. */
  readonly scope?: "voice" | "event" | "object" | "global";
  /** When it ends, it stops what it modulates. */
  readonly stopsPlayback?: boolean;
  readonly modifiers?: readonly Modifier[];
}

export function modulator(unit: UnitCode, settings: ModulatorSettings): Sync {
  return { kind: "modulator", key: `modulator${settings.id}${settings.scope}`, unit, ...settings };
}

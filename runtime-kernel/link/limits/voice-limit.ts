import unit from "#unit/limits/arbiter";
import type { Feature, Modifier } from "../records.ts";

export interface VoiceLimitSettings {
  /** 0 is no limit. */
  readonly instanceLimit: number;
  /** The node whose count it shares; its own by default. */
  readonly counterId?: number;
  /** Counted over all emitters, and not on each. */
  readonly global?: boolean;
  /** Of equal priorities the newest loses, and not the oldest. */
  readonly discardsNewest?: boolean;
  /** A loser takes its virtual behaviour, and is not simply killed. */
  readonly usesVirtualBehaviour?: boolean;
  /** Its voices do not count against the nodes above a node, or the buses above a bus. */
  readonly ignoresParent?: boolean;
  /** Of `instanceLimit`. */
  readonly modifiers?: readonly Modifier[];
}

/** Limits the voices under the node or bus that lists it. */
export function voiceLimit(settings: VoiceLimitSettings): Feature {
  return { kind: "voiceLimit", unit, ...settings };
}

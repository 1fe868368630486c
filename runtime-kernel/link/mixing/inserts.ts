import unit from "#unit/mixing/inserts";
import type { PluginRecord } from "../plugin.ts";
import type { Feature, Media, Modifier } from "../records.ts";

export interface PluginControls {
  /** Each one's `property` is the key of a setting. */
  readonly modifiers?: readonly Modifier[];
}

export interface SlotSettings extends PluginControls {
  /** Wwise's slot number, which bypass properties and actions name. */
  readonly slot?: number;
  readonly bypassed?: boolean;
  /** An impulse response. */
  readonly response?: Media;
}

export type EffectChain = readonly (PluginRecord & SlotSettings)[];

export interface InsertsSettings {
  /** The node or bus that holds the slots. */
  readonly id: number;
  readonly chain: () => EffectChain;
  readonly bypassAllEffects?: number;
  /** Of `bypassAllEffects` and `bypassEffect<slot>`. */
  readonly modifiers?: readonly Modifier[];
}

/** An effect that RTPCs, states or actions can reach. */
export function slotted(plugin: PluginRecord, settings: SlotSettings): PluginRecord & SlotSettings {
  return { ...plugin, ...settings };
}

/** Runs a chain of effects on each voice of a sound, or on a bus. */
export function inserts(settings: InsertsSettings): Feature {
  return { kind: "inserts", unit, ...settings };
}

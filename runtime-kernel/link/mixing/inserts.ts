import unit from "#unit/mixing/inserts";
import type { PluginRecord } from "../plugin.ts";
import type { Feature, Media, Modifier, Parameter } from "../records.ts";

export interface PluginControls {
  /** Each one's `property` is the key of a setting. */
  readonly modifiers?: readonly Modifier[];
}

export interface EffectLinks extends PluginControls {
  /** An impulse response. */
  readonly response?: Media;
  /** The game parameter that a meter writes. */
  readonly parameter?: Parameter;
  /** Those of a Multiband Meter's other bands. */
  readonly moreParameters?: readonly Parameter[];
}

export interface SlotSettings extends EffectLinks {
  /** Wwise's slot number, which bypass properties and actions name. */
  readonly slot?: number;
  readonly bypassed?: boolean;
}

/** An effect with all that it reads and writes. */
export type LinkedEffect = PluginRecord & EffectLinks;

/** A slot with no effect is one that Set Effect can fill. */
export type EffectChain = readonly (Partial<PluginRecord> & SlotSettings)[];

export interface InsertsSettings {
  /** What actions call the node, bus or device that holds the slots, such as "bus123". */
  readonly owner?: string;
  readonly chain: () => EffectChain;
  /** The channels of a bus: 2 by default. */
  readonly channels?: number;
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

import type { EffectSlots, Mixable } from "./nodes.ts";
import type { CurveShape, Id, TitleObject } from "./values.ts";

export interface Duck {
  bus: Id;
  volume: number;
  fadeOut: number;
  fadeIn: number;
  curve: CurveShape;
  property: "volume" | "busVolume";
}

/** A bus inherits no effects, positioning or sends: each group is its own. */
export interface Bus extends Mixable {
  kind: "bus" | "auxBus";
  device?: Id;
  /** Absent where the bus takes its parent's layout. */
  channels?: number;
  ducks: Duck[];
  duckRecovery: number;
  /** The most that its ducks together may turn any sound down, in dB. */
  maxDuck: number;
  /** Threshold, ratio and release are properties. */
  hdr?: {
    exponentialRelease: boolean;
    output?: { parameter: Id; min: number; max: number };
  };
}

export interface Device extends TitleObject {
  pluginType: number;
  effects?: EffectSlots;
}

/** The plug-in type of the device that is the speakers. */
export const SYSTEM_OUTPUT = 0x00ae0007;

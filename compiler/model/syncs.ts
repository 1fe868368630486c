import type { ObstacleCurve } from "./nodes.ts";
import type { Curve, Id } from "./values.ts";

export type BuiltInParameter =
  | "distance"
  | "azimuth"
  | "elevation"
  | "emitterCone"
  | "obstruction"
  | "occlusion"
  | "listenerCone"
  | "diffraction"
  | "transmission";

export interface Parameter {
  id: Id;
  defaultValue: number;
  /** Slew rates are units a second; filter times are seconds. */
  ramp?: { kind: "slew" | "filter"; up: number; down: number };
  builtIn?: BuiltInParameter;
  /** Banks store no range; a Wwise project or a JSON library does. */
  range?: { min: number; max: number };
}

export interface StateGroup {
  id: Id;
  /** Every value that a bank or the metadata mentions, sorted. */
  values: Id[];
  defaultTransition: number;
  transitions: { from: Id; to: Id; time: number }[];
}

export interface SwitchGroup {
  id: Id;
  /** Every value that a bank or the metadata mentions, sorted. */
  values: Id[];
  /** Each step holds from its x up to the next. With `midi`, the ID is a MIDI input's. */
  drivenBy?: { parameter: Id; midi?: boolean; steps: { x: number; value: Id }[] };
}

export interface Settings {
  volumeThreshold: number;
  /** 0 is no limit. */
  maxVoices: number;
  filters: "sum" | "highest";
  /** From -1 to 1: how far the dual-shelf filter's gain moves to its lower shelf. */
  shelfEmphasis?: number;
  /** The project's curves, where enabled. */
  obstacleCurves: Partial<Record<ObstacleCurve, Curve>>;
}

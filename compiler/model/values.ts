import type { Accumulation } from "./properties.ts";

export type { Accumulation, Property } from "./properties.ts";

/** A Wwise short ID. IDs collide between kinds, so one never identifies an object alone. */
export type Id = number;

export type CurveShape =
  | "log3"
  | "sine"
  | "log1"
  | "invertedS"
  | "linear"
  | "sCurve"
  | "exp1"
  | "reciprocalSine"
  | "exp3"
  | "constant";

/** `shape` is that of the segment to the right of the point. */
export interface CurvePoint {
  x: number;
  y: number;
  shape: CurveShape;
}

/** Points hold y as stored, because scaling applies after interpolation. */
export interface Curve {
  scaling: "none" | "decibels" | "log" | "decibelsToLinear";
  points: CurvePoint[];
}

/** Offsets, drawn uniformly and added to a value. */
export interface Range {
  min: number;
  max: number;
}

export interface Randomised {
  value: number;
  random?: Range;
}

export interface RtpcInput {
  kind: "parameter" | "modulator" | "midi" | "switch" | "state";
  id: Id;
}

/** A key that the reader could not name is `unknown:<stored ID>`; lowering reports it. */
export interface Rtpc<Key extends string = string> {
  property: Key | `unknown:${number}`;
  input: RtpcInput;
  /** Reads the parameter's global value, whatever is set on the emitter. */
  global?: boolean;
  accumulation: Accumulation;
  curve: Curve;
}

export type SyncPoint =
  | "immediate"
  | "nextGrid"
  | "nextBar"
  | "nextBeat"
  | "nextCue"
  | "nextCustomCue"
  | "entryCue"
  | "exitCue"
  | "never"
  | "lastExitPosition";

/** What each state of one group adds to an object's properties. */
export interface StateBinding<Key extends string = string> {
  group: Id;
  changeAt: SyncPoint;
  states: { id: Id; values: Partial<Record<Key | `unknown:${number}`, number>> }[];
}

/** What can vary the properties of a node, bus, plug-in or modulator while it plays. */
export interface Controls<Key extends string = string> {
  rtpcs: Rtpc<Key>[];
  states: StateBinding<Key>[];
}

export interface TitleObject {
  id: Id;
  /** Keys of the banks that hold it, sorted. The first one's copy is the one kept. */
  banks: string[];
}

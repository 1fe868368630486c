import unit from "#unit/modifiers/rtpc";
import type { CurveShape, Modifier, Sync } from "../records.ts";

/** The shape, linear by default, is that of the segment to the right of the point. */
export type CurvePoint = readonly [x: number, y: number, shape?: CurveShape];

export interface Curve {
  readonly points: readonly CurvePoint[];
  /** Applied to y after interpolation. With "decibels", -1 is silence and 0 is 0 dB. */
  readonly scaling?: "decibels" | "log" | "decibelsToLinear";
}

export interface RtpcSettings extends Curve {
  readonly property: string;
  readonly input: Sync;
  /** Reads the global value, whatever is set on the emitter. */
  readonly global?: boolean;
  /** How the curve's value joins the property's; added by default. */
  readonly accumulation?: "replace" | "multiply" | "max";
}

/** Plain points stand among the settings. A curve in another scale is given whole. */
export type WrittenRtpc =
  RtpcSettings | (Omit<RtpcSettings, keyof Curve> & { readonly curve: Curve });

export function rtpcSettings(written: WrittenRtpc): RtpcSettings {
  const { curve, ...settings } = written as RtpcSettings & { curve?: Curve };
  return { ...settings, ...curve };
}

export function rtpc(settings: WrittenRtpc): Modifier {
  return { unit, ...rtpcSettings(settings) };
}

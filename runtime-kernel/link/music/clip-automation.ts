import unit from "#unit/music/clip-automation";
import type { Curve } from "../syncs/rtpc.ts";
import type { MusicOption } from "./shapes.ts";

/** Each x is seconds from the start of the clip. */
export interface ClipAutomationSettings {
  /** Linear gains, which multiply: the volume and both fades. */
  readonly gains?: readonly Curve[];
  readonly lowPass?: Curve;
  readonly highPass?: Curve;
}

export function clipAutomation(settings: ClipAutomationSettings): MusicOption {
  return { kind: "clipAutomation", unit, ...settings };
}

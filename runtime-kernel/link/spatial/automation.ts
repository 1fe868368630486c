import unit from "#unit/spatial/automation";
import type { Linked } from "../records.ts";
import type { UnitCode } from "../unit.ts";

/** Right, up and ahead of what the path is relative to, and the seconds to the next point. */
export type PathPoint = readonly [x: number, y: number, z: number, seconds: number];

export interface Path {
  readonly points: readonly PathPoint[];
  /** Each play shifts the path by up to this much either way. */
  readonly randomRange?: readonly [x: number, y: number, z: number];
}

export interface AutomationSettings {
  readonly relativeTo: "emitter" | "listener";
  readonly paths: readonly Path[];
  /** Game units for each unit of a path. */
  readonly size: number;
  readonly random?: boolean;
  /** One play goes through all the paths, and not just the next one. */
  readonly continuous?: boolean;
  readonly loops?: boolean;
  /** Seconds from the end of one path to the start of the next. */
  readonly transition?: number;
  readonly newPathForEachSound?: boolean;
  readonly holdListenerOrientation?: boolean;
}

export interface Automation extends AutomationSettings, Linked {
  readonly unit: UnitCode;
}

export function automation(settings: AutomationSettings): Automation {
  return { kind: "automation", unit, ...settings };
}

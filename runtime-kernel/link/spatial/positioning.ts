import unit from "#unit/spatial/positioning";
import type { Feature, Modifier } from "../records.ts";
import type { Attenuation } from "./attenuation.ts";
import type { Automation } from "./automation.ts";

export interface PositioningSettings {
  /** The node or bus that it was authored on. */
  readonly id: number;
  /** It is a bus's, and stands in for that on each voice while the bus has no position itself. */
  readonly ofBus?: boolean;
  /** Without it, position changes level and filters and not panning. */
  readonly spatialisation?: "position" | "positionAndOrientation";
  /** From speaker panning at 0 to 3D at 100, the default. */
  readonly spatialMix?: number;
  readonly attenuation?: Attenuation;
  /** 0 or 1, the default. */
  readonly attenuationEnabled?: number;
  /** Multiplies the attenuation's distances. */
  readonly attenuationScale?: number;
  /** A voice stays where its emitter was when it started. */
  readonly holdEmitter?: boolean;
  /** It is heard in a straight line and at no loss, whatever rooms it and the listener are in. */
  readonly ignoresWalls?: boolean;
  readonly automation?: Automation;
  /** These shift an automation path, in its units. */
  readonly positionX?: number;
  readonly positionY?: number;
  readonly positionZ?: number;
  readonly modifiers?: readonly Modifier[];
}

/** Attenuates and pans a sound or a bus by where it is from the listener. */
export function positioning(settings: PositioningSettings): Feature {
  return { kind: "positioning", unit, ...settings };
}

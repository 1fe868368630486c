import unit from "#unit/containers/continuous-sequence";
import type { Node } from "../records.ts";
import type { ContinuousSettings } from "./continuous.ts";

export interface ContinuousSequenceSettings extends ContinuousSettings {
  readonly reversesAtEnd?: boolean;
  /** A new play begins after the child that its emitter last started. */
  readonly keepsPlace?: boolean;
  /** The container whose place it shares; its own by default. */
  readonly historyId?: number;
}

export function continuousSequence(settings: ContinuousSequenceSettings): Node {
  return { kind: "node", unit, ...settings };
}

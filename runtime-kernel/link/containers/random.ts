import unit from "#unit/containers/random";
import type { Node, NodeSettings } from "../records.ts";

export interface PlaylistSettings extends NodeSettings {
  readonly children: readonly Node[];
  /** Each emitter has its own history. By default all share one. */
  readonly perEmitter?: boolean;
  /** The container whose history it shares; its own by default. */
  readonly historyId?: number;
}

export interface RandomSettings extends PlaylistSettings {
  /** One a child; equal by default. */
  readonly weights?: readonly number[];
  readonly shuffle?: boolean;
  readonly avoidRepeats?: number;
}

export function randomContainer(settings: RandomSettings): Node {
  return { kind: "node", unit, ...settings };
}

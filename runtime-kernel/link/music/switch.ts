import unit from "#unit/music/switch";
import type { DecisionTree } from "../containers/decision-tree.ts";
import type { Node } from "../records.ts";
import type { MusicSettings, TransitionRule } from "./shapes.ts";

export interface MusicSwitchSettings extends MusicSettings, DecisionTree<Node> {
  readonly rules?: readonly TransitionRule[];
  /** A change that leads to what is already playing starts it again. */
  readonly restarts?: boolean;
}

export function musicSwitch(settings: MusicSwitchSettings): Node {
  return { kind: "node", unit, ...settings };
}

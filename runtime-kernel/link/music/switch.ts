import unit from "#unit/music/switch";
import type { Written } from "../names.ts";
import { pathsOf, type DecisionTree, type WrittenPaths } from "../containers/decision-tree.ts";
import type { Node } from "../records.ts";
import type { MusicSettings, TransitionRule } from "./shapes.ts";

export interface MusicSwitchSettings extends MusicSettings, DecisionTree<Node> {
  readonly rules?: readonly TransitionRule[];
  /** A change that leads to what is already playing starts it again. */
  readonly restarts?: boolean;
}

export function musicSwitch(written: Written<MusicSwitchSettings, WrittenPaths<Node>>): Node {
  const settings: MusicSwitchSettings = { ...written, paths: pathsOf(written) };
  return { kind: "node", unit, ...settings };
}

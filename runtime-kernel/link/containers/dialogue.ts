import unit from "#unit/containers/dialogue";
import type { Written } from "../names.ts";
import type { Action, Event, Node } from "../records.ts";
import { pathsOf, type DecisionTree, type WrittenPaths } from "./decision-tree.ts";

/** A group's name, and its values' names and IDs. */
type Argument = readonly [name: string, values: readonly (readonly [name: string, id: number])[]];

export interface DialogueSettings extends DecisionTree<Node> {
  readonly id: number;
  readonly name: string;
  /** One for each group. */
  readonly arguments: readonly Argument[];
  /** 0 to 100. */
  readonly probability?: number;
}

export interface DialogueAction extends Action, DecisionTree<Node> {}

/** A dialogue event, from `Dialogues`. `Values` holds the names that each of its groups takes. */
export interface Dialogue<Values = Record<string, string>> extends Event {
  readonly actions: readonly [DialogueAction];
  readonly arguments: readonly Argument[];
  /** Never set: it only carries the type. */
  readonly values?: Values;
}

export function dialogue<Values>(
  settings: Written<DialogueSettings, WrittenPaths<Node>>,
): Dialogue<Values> {
  const { id, name, arguments: names, ...tree } = settings;
  return {
    kind: "event",
    id,
    name,
    arguments: names,
    actions: [{ unit, ...tree, paths: pathsOf(tree) }],
  };
}

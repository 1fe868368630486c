import type { Live, NodeRecord, PlayingEvent } from "../../engine/index.ts";
import type { DialogueAction } from "../../link/containers/dialogue.ts";
import { resolvePath } from "./decision-tree.ts";

/** The line for some values, one a group. A group that is given none has its present value. */
export function lineOf(
  tree: Live<DialogueAction>,
  event: PlayingEvent,
  given: readonly (number | null)[] = [],
): NodeRecord | undefined {
  const { engine } = event;
  const values = tree.groups.map((group, index) => given[index] ?? engine.read(group, event));
  return resolvePath(engine, tree, values)?.leaf;
}

export function act(tree: Live<DialogueAction>, event: PlayingEvent): void {
  const line = lineOf(tree, event);
  if (line) event.play(line);
}

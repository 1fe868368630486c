import type { Action } from "../../model/events.ts";
import type { Id } from "../../model/values.ts";
import type { Lowering } from "../lowering.ts";

function isWithin(lowering: Lowering, id: Id, ancestor: Id): boolean {
  const node = lowering.title.nodes.get(id);
  return !!node && lowering.lineage(node).some((above) => above.id === ancestor);
}

function setsStartOf(lowering: Lowering, seek: Action, play: Action): boolean {
  if (seek.kind !== "seek" || play.kind !== "play" || seek.target?.kind !== "node") return false;
  const { id } = seek.target;
  return (
    seek.delay.value === play.delay.value &&
    (isWithin(lowering, play.node, id) || isWithin(lowering, id, play.node))
  );
}

/** Authored order, but that a Seek follows the Plays whose start position it sets. */
export function inPerformingOrder(lowering: Lowering, actions: readonly Action[]): Action[] {
  const places = actions.map((action, index) => {
    const lastPlay = actions.findLastIndex((play) => setsStartOf(lowering, action, play));
    return { action, place: lastPlay > index ? lastPlay + 0.5 : index };
  });
  return places.sort((a, b) => a.place - b.place).map(({ action }) => action);
}

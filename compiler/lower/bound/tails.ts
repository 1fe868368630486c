import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import type { Lowering } from "../lowering.ts";
import { actionsNaming } from "../targets.ts";
import { JOIN_SECONDS } from "./span.ts";

/** The plug-ins that each of a voice's slots can hold, in the order that they run. */
function slotsOf(lowering: Lowering, leaf: Node): Id[][] {
  const slots: Id[][] = [];
  for (const node of lowering.lineage(leaf)) {
    const swapped = lowering.memo(`swappedEffects:${node.id}`, () =>
      actionsNaming(lowering, { kind: "node", id: node.id }).flatMap((action) =>
        action.kind === "setEffect" ? [action] : [],
      ),
    );
    const authored = node.effects?.slots.filter(({ rendered }) => !rendered) ?? [];
    for (const { slot, plugin } of [...swapped, ...authored]) (slots[slot] ??= []).push(plugin);
    if (node.effects) break;
  }
  return Object.values(slots);
}

/**
 * The longest that a voice of a sound or music track lasts when its source lasts `seconds`;
 * Infinity if one of its effects may never die away. A bypassed effect counts, as it can be let in.
 */
export function withEffects(lowering: Lowering, leaf: Node, seconds: number): number {
  const through = (input: number, id: Id): number => {
    const { known, response } = lowering.title.plugins.get(id) ?? {};
    if (!known || known.neutral) return input;
    const rings = response ? response.shape.frames / response.shape.sampleRate : 0;
    const tail = (known.seconds ?? Infinity) + rings;
    return input * Math.max(known.stretch, 1) + (tail && tail + JOIN_SECONDS);
  };
  return slotsOf(lowering, leaf).reduce(
    (input, plugins) => Math.max(...plugins.map((id) => through(input, id))),
    seconds,
  );
}

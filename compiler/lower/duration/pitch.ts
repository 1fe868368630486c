import type { Bus } from "../../model/buses.ts";
import type { Action, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { masterBusId } from "../mixing/buses.ts";
import type { Lowering } from "../lowering.ts";
import { actionsNaming } from "../analysis/targets.ts";
import { rangeOf, rangeOfDraw, rangeThrough } from "./ranges.ts";

const PITCH_LIMIT = 2400;

/** The actions of the whole title that reach all objects, or all but some. */
export function untargetedActions(lowering: Lowering): Action[] {
  return lowering.memo("untargetedActions", () =>
    [...lowering.title.events.values()]
      .flatMap(({ actions }) => actions)
      .filter((action) => "exceptions" in action && !action.target),
  );
}

/** A global offset and an emitter's add up, and a relative step down can be repeated for ever. */
function lowestOffset(actions: readonly Action[]): number {
  const lowest = { object: 0, global: 0 };
  for (const action of actions) {
    if (action.kind !== "setProperty" || action.property !== "pitch") continue;
    const { min } = rangeOfDraw(action.value);
    if (min < 0 && action.relative) return -Infinity;
    lowest[action.scope] = Math.min(lowest[action.scope], min);
  }
  return lowest.object + lowest.global;
}

/** The lowest total, in cents, of a node or bus and all above it. */
function lowestTotal(lowering: Lowering, kind: Target["kind"], id: Id | undefined): number {
  const { nodes, buses } = lowering.title;
  const owner: Node | Bus | undefined = (kind === "node" ? nodes : buses).get(id ?? 0);
  if (!owner) return 0;
  return lowering.memo(`lowestPitch:${kind}:${id}`, () => {
    const tracks = owner.kind === "blend" ? owner.tracks : [];
    return [
      rangeOf(owner, "pitch").min,
      ...tracks.map(({ rtpcs }) => Math.min(rangeThrough(rtpcs, "pitch").min, 0)),
      lowestOffset(actionsNaming(lowering, { kind, id: owner.id })),
      lowering.memo("lowestPitchOfAll", () => lowestOffset(untargetedActions(lowering))),
      lowestTotal(lowering, kind, owner.parent),
    ].reduce((total, cents) => total + cents);
  });
}

export function outputBusOf(lowering: Lowering, leaf: Node): Id {
  return (
    lowering.overrider(leaf, "outputBus")?.outputBus ||
    lowering.memo("masterBusId", () => masterBusId(lowering))
  );
}

/** The lowest playback speed that anything in the title can give a sound. */
export function lowestSpeed(lowering: Lowering, sound: Node): number {
  const cents =
    lowestTotal(lowering, "node", sound.id) +
    lowestTotal(lowering, "bus", outputBusOf(lowering, sound));
  return 2 ** (Math.min(Math.max(cents, -PITCH_LIMIT), PITCH_LIMIT) / 1200);
}

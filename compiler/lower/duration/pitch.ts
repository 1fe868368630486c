import type { Bus } from "../../model/buses.ts";
import type { Action, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import type { Id } from "../../model/values.ts";
import { outputBusOf } from "../analysis/routes.ts";
import type { Survey } from "../analysis/survey.ts";
import { actionsNaming, untargetedActions } from "../analysis/targets.ts";
import { rangeOf, rangeOfDraw, rangeThrough } from "./ranges.ts";

const PITCH_LIMIT = 2400;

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
function lowestTotal(survey: Survey, kind: Target["kind"], id: Id | undefined): number {
  const { nodes, buses } = survey.title;
  const owner: Node | Bus | undefined = (kind === "node" ? nodes : buses).get(id ?? 0);
  if (!owner) return 0;
  return survey.memo(`lowestPitch:${kind}:${id}`, () => {
    const tracks = owner.kind === "blend" ? owner.tracks : [];
    return [
      rangeOf(owner, "pitch").min,
      ...tracks.map(({ rtpcs }) => Math.min(rangeThrough(rtpcs, "pitch").min, 0)),
      lowestOffset(actionsNaming(survey, { kind, id: owner.id })),
      survey.memo("lowestPitchOfAll", () => lowestOffset(untargetedActions(survey))),
      lowestTotal(survey, kind, owner.parent),
    ].reduce((total, cents) => total + cents);
  });
}

/** The lowest playback speed that anything in the title can give a sound. */
export function lowestSpeed(survey: Survey, sound: Node): number {
  const cents =
    lowestTotal(survey, "node", sound.id) + lowestTotal(survey, "bus", outputBusOf(survey, sound));
  return 2 ** (Math.min(Math.max(cents, -PITCH_LIMIT), PITCH_LIMIT) / 1200);
}

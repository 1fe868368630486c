import type { Action, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import { busesOf } from "../analysis/routes.ts";
import type { Survey } from "../analysis/survey.ts";
import { actionsNaming, untargetedActions } from "../analysis/targets.ts";
import { rangeOfDraw } from "./ranges.ts";
import { RELEASE_SECONDS } from "./sounds.ts";
import { JOIN_SECONDS, type Span } from "./span.ts";

export type Stop = Action & { kind: "stop" };

export function isStop(action: Action): action is Stop {
  return action.kind === "stop";
}

function reachesWhole(survey: Survey, { target, exceptions }: Stop, node: Node): boolean {
  if (exceptions.length) return false;
  if (!target) return true;
  const route = node.kind === "sound" ? busesOf(survey, node) : [];
  return (target.kind === "bus" ? route : survey.lineage(node)).some(({ id }) => id === target.id);
}

/**
 * While a Stop waits, another of the same target can cancel it and fade in its place. This is the
 * longest such fade; Infinity if an exception could leave something playing.
 */
function longestRivalFade(survey: Survey, target: Target | undefined): number {
  return survey.memo(`rivalFade:${target?.kind}:${target?.id}`, () =>
    (target ? actionsNaming(survey, target) : untargetedActions(survey))
      .filter(isStop)
      .reduce(
        (most, { exceptions, fade }) =>
          Math.max(most, exceptions.length ? Infinity : rangeOfDraw(fade).max),
        target ? longestRivalFade(survey, undefined) : 0,
      ),
  );
}

/** What music starts through its event clips is not stopped with it. */
function hasEventClips(survey: Survey): boolean {
  return survey.memo("hasEventClips", () =>
    [...survey.title.nodes.values()].some(
      (node) => node.kind === "musicTrack" && node.clips.some(({ event }) => event),
    ),
  );
}

/** Cuts the span of a Play, counted from the post, at any Stop of its event that is sure to end it. */
export function cutByStops(
  survey: Survey,
  actions: readonly Action[],
  play: Action & { kind: "play" },
  span: Span,
): Span {
  const node = survey.title.nodes.get(play.node);
  if (!node || (node.kind.startsWith("music") && hasEventClips(survey))) return span;
  const playedAt = actions.indexOf(play);
  let end = Infinity;
  for (const [index, stop] of actions.entries()) {
    if (!isStop(stop) || stop.probability < 100 || !reachesWhole(survey, stop, node)) continue;
    const delay = rangeOfDraw(stop.delay);
    // A Stop that is authored after a Play finds it either sounding or waiting.
    if (index < playedAt && delay.min <= rangeOfDraw(play.delay).max + JOIN_SECONDS) continue;
    const fade = delay.max > 0 ? longestRivalFade(survey, stop.target) : rangeOfDraw(stop.fade).max;
    end = Math.min(end, Math.max(delay.max, 0) + Math.max(fade, span.release, RELEASE_SECONDS));
  }
  return end < span.seconds ? { ...span, seconds: end, endless: false } : span;
}

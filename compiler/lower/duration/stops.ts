import type { Action, Target } from "../../model/events.ts";
import type { Node } from "../../model/nodes.ts";
import type { Lowering } from "../lowering.ts";
import { actionsNaming } from "../analysis/targets.ts";
import { outputBusOf, untargetedActions } from "./pitch.ts";
import { rangeOfDraw } from "./ranges.ts";
import { RELEASE_SECONDS } from "./sounds.ts";
import { JOIN_SECONDS, type Span } from "./span.ts";

export type Stop = Action & { kind: "stop" };

export function isStop(action: Action): action is Stop {
  return action.kind === "stop";
}

/** The buses that a sound or music track plays through, nearest first. */
export function busesOf(lowering: Lowering, leaf: Node): Target[] {
  const { buses } = lowering.title;
  const route: Target[] = [];
  for (let id = outputBusOf(lowering, leaf); id; id = buses.get(id)?.parent ?? 0) {
    route.push({ kind: "bus", id });
  }
  return route;
}

function reachesWhole(lowering: Lowering, { target, exceptions }: Stop, node: Node): boolean {
  if (exceptions.length) return false;
  if (!target) return true;
  const route = node.kind === "sound" ? busesOf(lowering, node) : [];
  return (target.kind === "bus" ? route : lowering.lineage(node)).some(
    ({ id }) => id === target.id,
  );
}

/**
 * While a Stop waits, another of the same target can cancel it and fade in its place. This is the
 * longest such fade; Infinity if an exception could leave something playing.
 */
function longestRivalFade(lowering: Lowering, target: Target | undefined): number {
  return lowering.memo(`rivalFade:${target?.kind}:${target?.id}`, () =>
    (target ? actionsNaming(lowering, target) : untargetedActions(lowering))
      .filter(isStop)
      .reduce(
        (most, { exceptions, fade }) =>
          Math.max(most, exceptions.length ? Infinity : rangeOfDraw(fade).max),
        target ? longestRivalFade(lowering, undefined) : 0,
      ),
  );
}

/** What music starts through its event clips is not stopped with it. */
function hasEventClips(lowering: Lowering): boolean {
  return lowering.memo("hasEventClips", () =>
    [...lowering.title.nodes.values()].some(
      (node) => node.kind === "musicTrack" && node.clips.some(({ event }) => event),
    ),
  );
}

/** Cuts the span of a Play, counted from the post, at any Stop of its event that is sure to end it. */
export function cutByStops(
  lowering: Lowering,
  actions: readonly Action[],
  play: Action & { kind: "play" },
  span: Span,
): Span {
  const node = lowering.title.nodes.get(play.node);
  if (!node || (node.kind.startsWith("music") && hasEventClips(lowering))) return span;
  const playedAt = actions.indexOf(play);
  let end = Infinity;
  for (const [index, stop] of actions.entries()) {
    if (!isStop(stop) || stop.probability < 100 || !reachesWhole(lowering, stop, node)) continue;
    const delay = rangeOfDraw(stop.delay);
    // A Stop that is authored after a Play finds it either sounding or waiting.
    if (index < playedAt && delay.min <= rangeOfDraw(play.delay).max + JOIN_SECONDS) continue;
    const fade =
      delay.max > 0 ? longestRivalFade(lowering, stop.target) : rangeOfDraw(stop.fade).max;
    end = Math.min(end, Math.max(delay.max, 0) + Math.max(fade, span.release, RELEASE_SECONDS));
  }
  return end < span.seconds ? { ...span, seconds: end, endless: false } : span;
}

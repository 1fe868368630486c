import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { ContinuousRandomSettings } from "../../link/containers/continuous-random.ts";
import type { Cue } from "./cue.ts";
import { cuePlaylist, passesOf } from "./playlist.ts";
import { RandomOrder } from "./random-order.ts";

type Container = Live<ContinuousRandomSettings> & NodeRecord;

/** A pass is one draw for each child. */
export function cue(container: Container, above: Playback): Cue {
  const { engine } = above;
  const count = container.children.length;
  const order = new RandomOrder();
  return cuePlaylist(container, above, {
    length: count * passesOf(engine, container),
    next: () => order.next(engine, count, container),
  });
}

export function play(container: Container, playback: Playback): void {
  cue(container, playback).begin!(playback);
}

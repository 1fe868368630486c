import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { RandomSettings } from "../../link/containers/random.ts";
import { history } from "./history.ts";
import { RandomOrder } from "./random-order.ts";

export function choose(container: Live<RandomSettings>, playback: Playback): NodeRecord[] {
  const { children } = container;
  if (!children.length) return [];
  const order = history(playback, container, () => new RandomOrder());
  return [children[order.next(playback.engine, children.length, container)]];
}

export function play(container: Live<RandomSettings>, playback: Playback): void {
  for (const child of choose(container, playback)) playback.play(child);
}

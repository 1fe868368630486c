import type { Live, Playback } from "../../engine/index.ts";
import type { RandomSettings } from "../../link/containers/random.ts";
import { history } from "./history.ts";
import { RandomOrder } from "./random-order.ts";

export function play(container: Live<RandomSettings>, playback: Playback): void {
  const { children } = container;
  if (!children.length) return;
  const order = history(playback, container.perEmitter, () => new RandomOrder());
  playback.play(children[order.next(playback.engine, children.length, container)]);
}

import type { Live, Playback } from "../../engine/index.ts";
import type { SequenceSettings } from "../../link/containers/sequence.ts";
import { history } from "./history.ts";

/** The index for a step. Running backwards does not repeat the item at either end. */
export function indexAt(step: number, count: number, reverses: boolean | undefined): number {
  const period = reverses && count > 1 ? 2 * count - 2 : count;
  const index = step % period;
  return index < count ? index : period - index;
}

export function play(container: Live<SequenceSettings>, playback: Playback): void {
  const { children } = container;
  if (!children.length) return;
  const place = history(playback, container.perEmitter, () => ({ step: 0 }));
  playback.play(children[indexAt(place.step++, children.length, container.reversesAtEnd)]);
}

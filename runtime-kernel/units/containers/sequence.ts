import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { SequenceSettings } from "../../link/containers/sequence.ts";
import { history } from "./history.ts";
import { indexAt } from "./sequence-order.ts";

export function choose(container: Live<SequenceSettings>, playback: Playback): NodeRecord[] {
  const { children } = container;
  if (!children.length) return [];
  const place = history(playback, container, () => ({ step: 0 }));
  if (container.playsOnce && place.step >= children.length) return [];
  return [children[indexAt(place.step++, children.length, container.reversesAtEnd)]];
}

export function play(container: Live<SequenceSettings>, playback: Playback): void {
  for (const child of choose(container, playback)) playback.play(child);
}

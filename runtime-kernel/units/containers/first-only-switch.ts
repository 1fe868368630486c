import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { FirstOnlySettings } from "../../link/containers/first-only-switch.ts";
import { placesOf } from "./places.ts";
import { caseOf } from "./switch.ts";

export function choose(container: Live<FirstOnlySettings>, playback: Playback): NodeRecord[] {
  const value = caseOf(container, playback);
  const places = placesOf(playback);
  const changed = places.get(container.id) !== value;
  places.set(container.id, value);
  const children = container.cases[value] ?? [];
  return children.filter(({ id }) => changed || !container.firstOnly?.includes(id));
}

export function play(container: Live<FirstOnlySettings>, playback: Playback): void {
  for (const child of choose(container, playback)) playback.play(child);
}

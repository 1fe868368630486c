import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { FirstOnlySettings } from "../../link/containers/first-only-switch.ts";
import { resumePointsOf } from "./resume-points.ts";
import { caseOf } from "./switch.ts";

export function choose(container: Live<FirstOnlySettings>, playback: Playback): NodeRecord[] {
  const value = caseOf(container, playback);
  const points = resumePointsOf(playback);
  const changed = points.get(container.id) !== value;
  points.set(container.id, value);
  const children = container.cases[value] ?? [];
  return children.filter(({ id }) => changed || !container.firstOnly?.includes(id));
}

export function play(container: Live<FirstOnlySettings>, playback: Playback): void {
  for (const child of choose(container, playback)) playback.play(child);
}

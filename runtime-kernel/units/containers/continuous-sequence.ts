import type { Live, NodeRecord, Playback } from "../../engine/index.ts";
import type { ContinuousSequenceSettings } from "../../link/containers/continuous-sequence.ts";
import type { Cue } from "./cue.ts";
import { resumePointsOf } from "./resume-points.ts";
import { cuePlaylist, passesOf } from "./playlist.ts";
import { indexAt } from "./sequence-order.ts";

type Container = Live<ContinuousSequenceSettings> & NodeRecord;

/** A pass runs to either end of the list, from wherever it begins. */
export function cue(container: Container, above: Playback): Cue {
  const { children, keepsPlace, reversesAtEnd } = container;
  const id = container.historyId ?? container.id;
  const count = children.length;
  const points = keepsPlace ? resumePointsOf(above) : undefined;
  let step = points?.get(id) ?? 0;

  // Only the very first pass of a list that reverses includes both of its ends.
  const laterPass = reversesAtEnd && count > 1 ? count - 1 : count;
  const firstPass = step < count ? count - step : laterPass - ((step - count) % laterPass);
  return cuePlaylist(container, above, {
    length: firstPass + laterPass * (passesOf(above.engine, container) - 1),
    next: () => indexAt(step++, count, reversesAtEnd),
    started: () => points?.set(id, step),
  });
}

export function play(container: Container, playback: Playback): void {
  cue(container, playback).begin!(playback);
}

import { Voice, type Live, type Subject } from "../../engine/index.ts";
import type { FilterExcessSettings } from "../../link/syncs/highest-filters.ts";

function highest(voice: Voice, property: string): number {
  let value = 0;
  for (const holder of voice.holders) {
    value = Math.max(value, voice.engine.value(holder, property, voice));
  }
  return value;
}

/** Randomisers act on properties of their own, which are summed, so that they come afterwards. */
export function attach(_: unknown, voice: Voice): void {
  const { outlet } = voice;
  outlet.stages.add("filters", () => {
    outlet.lowPass = highest(voice, "lowPass") + voice.sum("lowPassOffset");
    outlet.highPass = highest(voice, "highPass") + voice.sum("highPassOffset");
  });
}

/** A connection adds its filter to the voice's, so it keeps only what it has above that. */
export function modify(
  { over }: Live<FilterExcessSettings>,
  value: number,
  subject: Subject,
): number {
  return subject instanceof Voice ? Math.max(value - highest(subject, over), 0) : value;
}

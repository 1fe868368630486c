import type { EventEntry } from "../catalogue-types.ts";

/** How much of an event is heard, from best to worst. */
export const STANDINGS = {
  full: "Plays in full",
  effect: "Loses an effect",
  sound: "Loses a sound",
  none: "Cannot play",
};

export function standingOf({ support, loses }: EventEntry): keyof typeof STANDINGS {
  return support === "partial" ? loses! : support;
}

/** Such as "Loses a sound. Media files are missing." */
export function shortfallOf(event: EventEntry): string {
  return `${[STANDINGS[standingOf(event)], ...event.causes].join(". ")}.`;
}

import type { EventEntry } from "../catalogue-types.ts";

export const SUPPORT = { full: "Plays in full", partial: "Plays in part", none: "Cannot play" };

/** For the codes that do not read as a phrase by themselves. */
const HEADLINES: Record<string, string> = {
  WARN_EFFECT_PLACE: "effect where it cannot play",
  WARN_NEVER_STOPPED: "no event stops it",
  WARN_NO_IMPULSE: "no impulse response",
  WARN_PLUGIN_MEDIA: "plug-in's media is left out",
  WARN_REFLECTIONS: "reflections are left out",
  WARN_UNKNOWN_PLUGIN: "unknown plug-in",
};

/** A diagnostic's code in a few words. */
export function headlineOf(code: string): string {
  return HEADLINES[code] ?? code.split("_").slice(1).join(" ").toLowerCase();
}

/** Such as "Plays in part: missing media, unknown plug-in". */
export function shortfallOf({ support, reasons }: EventEntry): string {
  return `${SUPPORT[support]}: ${reasons.map(headlineOf).join(", ")}`;
}

/**
 * The units that are not in the engine's first file, by the file that holds them. The engine can
 * wait for the player of a node and for an effect that keeps a sound's length. For the rest it can
 * also hold back any sound that reaches them, a bus's features, and actions that only set a value.
 */
const LATE_UNITS = {
  music:
    /^music-(segment|playlist|switch|track-switch|stingers|state-delays|clip-automation|midi-clip)$/,
  reverbs: /^effects-(room-verb|matrix-reverb|convolution-reverb)$/,
  effects:
    /^effects-(flanger|guitar-distortion|harmonizer|mastering-suite|pitch-shifter|stereo-delay)$/,
  simd: /^simd-/,
  surround: /^surround-enable$/,
  rest: new RegExp(
    `^(${[
      "actions-(set-parameter|set-property)",
      "containers-(?!dialogue|speak).+",
      "drop-one-shots",
      "effects-.+",
      "limits-(arbiter|virtual-voice)",
      "modifiers-(randomiser|state)",
      "music-trigger",
      "rehearsal-events",
      "syncs-state-transitions",
      "mixing-(ducking|effect-actions|hdr|hdr-envelope|inserts|mono-bus|user-sends)",
      "sources-(stream|generator|silence|sine|synth-one|tone-generator|wind|woosh)",
      "spatial-(automation|cone|distance-law|positioning|speaker-panning)",
    ].join("|")})$`,
  ),
};

/** A file of a build. `host` is the game thread's; each of the others needs `engine` and `rest`. */
export type Part = "engine" | "host" | keyof typeof LATE_UNITS;

/** The file that holds a unit, by the unit's ID: its name without the registry's. */
export function partOf(id: string): Part {
  const [part = "engine"] = Object.entries(LATE_UNITS).find(([, ids]) => ids.test(id)) ?? [];
  return part as Part;
}

/** These show a game the engine's values, which must then not lag behind its calls. */
const ONLOOKERS = /^(syncs-read-back|profiler-profiler)$/;

/** As `partOf`, in a build of some units. */
export function partsAmong(ids: string[]): (id: string) => Part {
  const isWatched = ids.some((id) => ONLOOKERS.test(id));
  return (id) => (isWatched && partOf(id) === "rest" && ids.includes(id) ? "engine" : partOf(id));
}

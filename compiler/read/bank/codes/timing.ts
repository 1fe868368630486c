// Each list is in the order of Wwise's numbers for it, which JSON libraries use too.

export const CURVE_SHAPES = [
  "log3",
  "sine",
  "log1",
  "invertedS",
  "linear",
  "sCurve",
  "exp1",
  "reciprocalSine",
  "exp3",
  "constant",
] as const;

export const SYNC_POINTS = [
  "immediate",
  "nextGrid",
  "nextBar",
  "nextBeat",
  "nextCue",
  "nextCustomCue",
  "entryCue",
  "exitCue",
  "never",
  "lastExitPosition",
] as const;

export const PLAYLIST_MODES = [
  "sequenceContinuous",
  "sequenceStep",
  "randomContinuous",
  "randomStep",
] as const;

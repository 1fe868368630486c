const NOTES = [
  [55, 220, 275, 330, 880],
  [55, 165, 275, 440, 660],
];

/**
 * A smooth stereo chord that repeats five times a second, so it hides no click. Its bass is what
 * the Opus encoder's high-pass shifts most. `from` is the first frame.
 */
export function chord(frames: number, rate = 48_000, from = 0) {
  return NOTES.map((notes) =>
    Float32Array.from({ length: frames }, (_, frame) =>
      notes.reduce(
        (sum, hz) => sum + Math.sin(hz + (2 * Math.PI * hz * (from + frame)) / rate) / 10,
        0,
      ),
    ),
  );
}

/** What a clean seam of `chord` may add: 48 dB under its peak of 0.5. */
export const SEAM_ERROR = 0.002;

/** The largest difference in the two frames on each side of the given ones. */
export function errorAt(seams: number[], played: ArrayLike<number>[], exact: ArrayLike<number>[]) {
  const frames = seams.flatMap((seam) => [seam - 2, seam - 1, seam, seam + 1]);
  return Math.max(
    ...played.flatMap((side, channel) =>
      frames.map((at) => Math.abs(side[at] - exact[channel][at])),
    ),
  );
}

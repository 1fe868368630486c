import { samplesOf } from "./rig.ts";

/** Differs from frame to frame and is never 0, so that a layer out of step shows in the sum. */
export const pattern = (frame: number) => 0.25 + (frame % 1000) / 2048;

/** A segment of four stereo layers: the pattern at 1, 2, 4 and 8 sixteenths. */
export function fourLayers(seconds: number, clip = {}) {
  const children = [1, 2, 4, 8].map((share) => {
    const samples = samplesOf(seconds * 48_000, (frame) => (pattern(frame) * share) / 16);
    const audio = { samples: [samples, samples], format: "float32", file: `layer_${share}.wav` };
    return { kind: "musicTrack", name: `layer_${share}`, clips: [{ ...audio, ...clip }] };
  });
  return { kind: "musicSegment", name: "layers", children };
}

/** A playlist that repeats a segment. */
export const repeating = (segment) => ({
  kind: "musicPlaylist",
  name: `${segment.name}_list`,
  children: [segment],
  root: { items: [segment.name], loops: 0 },
});

import { RATE, samplesOf } from "../../../support/rig.ts";

/** Stereo audio that holds one level, so that the output tells which voices are heard. */
export function level(value: number, seconds = 1) {
  const samples = samplesOf(Math.round(seconds * RATE), () => value);
  return { samples: [samples, samples], format: "float32" as const };
}

/** Stereo audio whose every sample is its own time in seconds. */
export function clock(seconds = 1) {
  const samples = samplesOf(Math.round(seconds * RATE), (frame) => frame / RATE);
  return { samples: [samples, samples], format: "float32" as const };
}

/** The output once any fade that has just begun is over. */
export async function settled(audio) {
  const [left] = await audio.step(0.04);
  return Math.round(left.at(-1) * 1e4) / 1e4;
}

export function largestStep(samples: Float32Array) {
  return samples.reduce((most, x, at) => Math.max(most, Math.abs(x - (samples[at - 1] ?? x))), 0);
}

// What both sides of a comparison of reverbs are given.
import { RATE } from "./crowd.ts";

/** Stereo noise that is the same each time, and falls evenly by `fall` decibels. */
function noise(frames: number, size: number, fall: number) {
  let seed = frames;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) | 0) / 2 ** 31;
  const sample = (_, frame: number) => random() * size * 10 ** ((-fall * frame) / frames / 20);
  return [0, 1].map(() => Float32Array.from({ length: frames }, sample));
}

/** A second to loop. */
export const reverbInput = () => noise(RATE, 0.1, 0);

export const impulseResponse = (seconds: number, sampleRate = RATE) =>
  noise(seconds * sampleRate, 0.02, 60);

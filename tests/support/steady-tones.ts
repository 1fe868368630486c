import { expect } from "vitest";
import { cents, decibels, energy, pitchOf, sineWave } from "./measure.ts";

/** A tone in each channel, the right one upside down, which a sum of the two would lose. */
export function tones(hertz, { sampleRate = 48000, channels = 1 } = {}) {
  const left = sineWave(sampleRate * 0.6, hertz, sampleRate);
  return [left, left.map((x) => -x)].slice(0, channels);
}

export function expectTone(samples, sampleRate, hertz) {
  expect(Math.abs(cents(pitchOf(samples, sampleRate) / hertz))).toBeLessThan(5);
  expect(Math.abs(decibels((2 * energy(samples)) / samples.length))).toBeLessThan(1.5);
}

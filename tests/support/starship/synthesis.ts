// Math.sin, Math.exp and their kin may round differently between JavaScript engines. Everything
// here uses only arithmetic that IEEE 754 fixes, so the banks' bytes never depend on the engine.

/** The sine of a phase given in turns. */
export function sine(turns: number): number {
  const x = 2 * Math.PI * (turns - Math.round(turns));
  let sum = 1;
  for (let power = 21; power > 1; power -= 2) sum = 1 - (sum * x * x) / (power * (power - 1));
  return x * sum;
}

/** Close to e^(-time / constant). */
export function decay(time: number, constant: number): number {
  let value = 1 / (1 + time / constant / 1024);
  for (let doubling = 0; doubling < 10; doubling++) value *= value;
  return value;
}

/** 0 until `time` is 0, then straight up to 1 at `length`. */
export const ramp = (time: number, length: number): number =>
  Math.max(0, Math.min(1, time / length));

export const saturate = (sample: number): number => sample / (1 + Math.abs(sample));

/** White noise from -1 to 1. */
export function noise(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state / 0x80000000;
  };
}

/** Gives the phase, in turns, of a tone whose frequency may change with each sample. */
export function phasor(sampleRate: number): (frequency: number) => number {
  let phase = 0;
  return (frequency) => (phase += frequency / sampleRate);
}

/** A band-pass filter with a gain of 1 at its centre, which may move with each sample. */
export function resonator(
  sampleRate: number,
  q: number,
): (sample: number, centre: number) => number {
  let low = 0;
  let band = 0;
  return (sample, centre) => {
    const step = 2 * sine(centre / sampleRate / 2);
    low += step * band;
    band += step * (sample - low - band / q);
    return band / q;
  };
}

export interface Sound {
  samples: Float32Array;
  sampleRate: number;
}

/** Samples `voice` at each frame's time, in order, and scales the result to a peak of 0.7. */
export function record(
  sampleRate: number,
  seconds: number,
  voice: (time: number) => number,
): Sound {
  const raw = Array.from({ length: Math.round(seconds * sampleRate) }, (_, frame) =>
    voice(frame / sampleRate),
  );
  const peak = raw.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return { samples: Float32Array.from(raw, (sample) => (0.7 * sample) / peak), sampleRate };
}

/** As `record`, with both ends faded so that neither clicks. */
export function oneShot(
  sampleRate: number,
  seconds: number,
  voice: (time: number) => number,
): Sound {
  return record(
    sampleRate,
    seconds,
    (time) => voice(time) * ramp(time, 0.001) * ramp(seconds - time, seconds / 5),
  );
}

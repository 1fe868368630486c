import type { DistortionType } from "../../link/effects/guitar-distortion.ts";

/** Overdrive is straight up to its knee, then a parabola that levels off at the limit. @inferred */
const OVERDRIVE_SLOPE = 1.3;
/** @inferred */
const KNEE = 0.3;
/** @inferred */
const KNEE_WIDTH = 0.4;
const LIMIT = 0.5;
/** Heavy is 1 − e^(−10x) on each side. @inferred */
const HEAVY_SLOPE = 10;

/** Puts a block through a distortion's curve, with a drive and a floor for Fuzz at each frame. */
export function shape(
  type: DistortionType,
  drives: Float64Array,
  fuzzFloors: Float64Array,
  samples: Float32Array,
  start: number,
  end: number,
): void {
  if (type === "none") return;
  for (let i = start; i < end; i++) {
    const driven = samples[i] * drives[i];
    let size = Math.abs(driven);
    if (type === "heavy") size = 1 - Math.exp(-HEAVY_SLOPE * size);
    else if (type === "overdrive") {
      size = Math.min(OVERDRIVE_SLOPE * size, KNEE + KNEE_WIDTH);
      size -= Math.max(0, size - KNEE) ** 2 / (2 * KNEE_WIDTH);
    } else if (type === "fuzz" && driven < 0) {
      size = fuzzFloors[i] * (1 - Math.exp(driven / fuzzFloors[i]));
    } else size = Math.min(size, LIMIT);
    samples[i] = driven < 0 ? -size : size;
  }
}

/** Up to 1, an amount raises a floor from −1 to 0. From there to 2 it flips the negative half. */
export function rectify(amounts: Float64Array, samples: Float32Array, frames: number): void {
  for (let i = 0; i < frames; i++) {
    const amount = amounts[i];
    if (amount === 0 || samples[i] >= 0) continue;
    samples[i] = amount <= 1 ? Math.max(samples[i], amount - 1) : samples[i] * (1 - amount);
  }
}

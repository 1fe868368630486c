import { BLOCK_FRAMES, clamp } from "./math.ts";

/** Longer than half a cycle of the lowest tone, so that the gain is level under a steady one. */
const HOLD_SECONDS = 0.05;
const RELEASE_SECONDS = 0.15;
/** A peak within this share of the ceiling renews the hold. */
const NEAR_CEILING = 0.97;
/** The most that the gain falls in a frame, when it can see a peak coming in its block. */
const STEEPEST_FALL = 0.97;
/** Above this gain the release is over, and samples pass unchanged again. */
const RELEASED = 0.9999;

/**
 * Keeps the output under a ceiling by lowering the gain of all channels together. It adds no delay,
 * and changes no sample before the first that passes the ceiling.
 */
export class Limiter {
  #ceiling = 1;
  #gain = 1;
  #heldFor = 0;
  readonly #holdFrames: number;
  readonly #recovery: number;
  readonly #peaks = new Float64Array(BLOCK_FRAMES);
  /** For each frame, the highest gain from which the rest of the block can still be held. */
  readonly #allowed = new Float64Array(BLOCK_FRAMES + 1);

  constructor(sampleRate: number) {
    this.#holdFrames = Math.round(HOLD_SECONDS * sampleRate);
    this.#recovery = 1 - Math.exp(-1 / (RELEASE_SECONDS * sampleRate));
  }

  /** `ceiling` is a gain. Infinity turns it off, and the level comes back as after any peak. */
  setCeiling(ceiling: number): void {
    this.#ceiling = ceiling;
    this.#heldFor = 0;
  }

  process(channels: Float32Array[]): void {
    if (this.#gain === 1 && this.#isUnderCeiling(channels)) return;
    this.#lookAhead(channels);
    const ceiling = this.#ceiling;
    const peaks = this.#peaks;
    let gain = this.#gain;
    for (let frame = 0; frame < BLOCK_FRAMES; frame++) {
      const peak = peaks[frame] * gain;
      if (peak > ceiling * NEAR_CEILING) this.#heldFor = this.#holdFrames;
      else if (this.#heldFor) this.#heldFor--;
      else gain = gain > RELEASED ? 1 : gain + (1 - gain) * this.#recovery;

      if (gain < 1) gain = clamp(this.#allowed[frame], gain * STEEPEST_FALL, gain);
      gain = Math.min(gain, ceiling / peaks[frame]);
      for (const samples of channels) samples[frame] *= gain;
    }
    this.#gain = gain;
  }

  #isUnderCeiling(channels: Float32Array[]): boolean {
    const most = Math.min(this.#ceiling, Number.MAX_VALUE);
    for (const samples of channels) {
      for (let frame = 0; frame < BLOCK_FRAMES; frame++) {
        if (!(Math.abs(samples[frame]) <= most)) return false;
      }
    }
    return true;
  }

  /** It also silences what is not a number, which would stop the nodes after the engine for good. */
  #lookAhead(channels: Float32Array[]): void {
    const allowed = this.#allowed;
    allowed[BLOCK_FRAMES] = 1;
    for (let frame = BLOCK_FRAMES - 1; frame >= 0; frame--) {
      let peak = 0;
      for (const samples of channels) {
        if (!Number.isFinite(samples[frame])) samples[frame] = 0;
        peak = Math.max(peak, Math.abs(samples[frame]));
      }
      this.#peaks[frame] = peak;
      allowed[frame] = Math.min(this.#ceiling / peak, allowed[frame + 1] / STEEPEST_FALL, 1);
    }
  }
}

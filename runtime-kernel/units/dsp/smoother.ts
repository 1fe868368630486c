/** How long a changed setting takes to arrive. @inferred */
export const GLIDE_SECONDS = 0.02;

/** A value that moves to its target in a straight line. The first `set` takes effect at once. */
export class Smoother {
  value = 0;
  target = NaN;
  /** Frames until it arrives; 0 when still. */
  remaining = 0;
  #step = 0;
  readonly #length: number;

  constructor(sampleRate: number, seconds: number = GLIDE_SECONDS) {
    this.#length = Math.ceil(sampleRate * seconds);
  }

  set(target: number): void {
    if (target === this.target) return;
    if (Number.isNaN(this.target)) this.value = target;
    else this.remaining = this.#length;
    this.target = target;
    this.#step = (target - this.value) / this.#length;
  }

  /** Goes to a value at once. */
  jump(value: number): this {
    this.value = this.target = value;
    this.remaining = 0;
    return this;
  }

  /** Moves on by `frames`, and gives the value there. */
  next(frames: number = 1): number {
    if (this.remaining > 0) {
      this.remaining = Math.max(0, this.remaining - frames);
      this.value = this.target - this.#step * this.remaining;
    }
    return this.value;
  }

  /** The greatest size that it has from now on. */
  peak(): number {
    return Math.max(Math.abs(this.value), Math.abs(this.target));
  }

  /** Applies it to a block as a gain. */
  scale(channels: Float32Array[], frames: number): void {
    const { target, remaining } = this;
    if (remaining === 0 && target === 1) return;
    const step = this.#step;
    const gliding = Math.min(frames, remaining);
    for (let channel = 0; channel < channels.length; channel++) {
      const samples = channels[channel];
      for (let i = 0; i < gliding; i++) samples[i] *= target - step * (remaining - 1 - i);
      for (let i = gliding; i < frames; i++) samples[i] *= target;
    }
    if (remaining) this.next(frames);
  }
}

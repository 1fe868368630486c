import { BlockLine } from "./block-line.ts";
import { Crossfade } from "./crossfade.ts";
import { clamp } from "./numbers.ts";

/** A delay of whole frames, from none up, whose changes crossfade and so never bend pitch. */
export class PreDelay {
  readonly #lines: BlockLine[];
  readonly #delay: Crossfade<number>;
  readonly #longest: number;

  /** `longest` is in frames. */
  constructor(sampleRate: number, channels: number, longest: number) {
    this.#lines = Array.from({ length: channels }, () => new BlockLine(longest));
    this.#delay = new Crossfade(sampleRate, -1);
    this.#longest = longest;
  }

  /** The first call takes effect at once. */
  set(frames: number): void {
    const delay = this.#delay;
    delay.wanted = Math.round(clamp(frames, 0, this.#longest));
    if (delay.to < 0) delay.from = delay.to = delay.wanted;
  }

  process(channels: Float32Array[], frames: number): void {
    const delay = this.#delay;
    const lines = this.#lines;
    for (let channel = 0; channel < channels.length; channel++) {
      lines[channel].write(channels[channel], frames);
    }
    if (delay.isStill()) {
      if (!(delay.from = delay.to)) return;
      for (let channel = 0; channel < channels.length; channel++) {
        const { samples, mask, start } = lines[channel];
        const output = channels[channel];
        const from = start - delay.to;
        for (let frame = 0; frame < frames; frame++) output[frame] = samples[(from + frame) & mask];
      }
      return;
    }
    for (let frame = 0; frame < frames; frame++) {
      const share = delay.next();
      for (let channel = 0; channel < channels.length; channel++) {
        const { samples, mask, start } = lines[channel];
        const sample = samples[(start + frame - delay.to) & mask];
        const old = samples[(start + frame - delay.from) & mask];
        channels[channel][frame] = sample + (old - sample) * share;
      }
    }
  }

  tail(): number {
    return Math.max(this.#delay.from, this.#delay.to, this.#delay.wanted);
  }
}

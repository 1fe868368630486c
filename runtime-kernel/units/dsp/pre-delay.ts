import { Crossfade } from "./crossfade.ts";
import { DelayLine } from "./delay-line.ts";
import { clamp } from "./numbers.ts";

/** A delay of whole frames, from none up, whose changes crossfade and so never bend pitch. */
export class PreDelay {
  readonly #lines: DelayLine[];
  readonly #delay: Crossfade<number>;
  readonly #longest: number;

  /** `longest` is in frames. */
  constructor(sampleRate: number, channels: number, longest: number) {
    this.#lines = Array.from({ length: channels }, () => new DelayLine(longest));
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
    if (delay.isStill()) {
      const behind = (delay.from = delay.to) + 1;
      for (let channel = 0; channel < channels.length; channel++) {
        const line = this.#lines[channel];
        const samples = channels[channel];
        for (let frame = 0; frame < frames; frame++) {
          line.write(samples[frame]);
          samples[frame] = line.read(behind);
        }
      }
      return;
    }
    for (let frame = 0; frame < frames; frame++) {
      const share = delay.next();
      for (let channel = 0; channel < channels.length; channel++) {
        const line = this.#lines[channel];
        line.write(channels[channel][frame]);
        const sample = line.read(delay.to + 1);
        channels[channel][frame] = sample + (line.read(delay.from + 1) - sample) * share;
      }
    }
  }

  tail(): number {
    return Math.max(this.#delay.from, this.#delay.to, this.#delay.wanted);
  }
}

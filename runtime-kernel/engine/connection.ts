import type { Engine } from "./engine.ts";
import { Filter } from "./filter.ts";
import { BLOCK_FRAMES, clamp, decibelsToGain } from "./math.ts";

export interface Destination {
  readonly buffers: Float32Array[];
  /** Something has been mixed into it during this block. */
  fed: boolean;
}

/** Levels in dB and filters from 0 to 100. */
export interface Levels {
  volume: number;
  lowPass: number;
  highPass: number;
}

/** The way from a voice or bus into a bus: a filter pair, a gain and panning. */
export class Connection implements Levels {
  volume = 0;
  lowPass = 0;
  highPass = 0;
  destination: Destination;
  /** The frames over which the next change of gains is spread. */
  rampFrames = BLOCK_FRAMES;
  /** Gains from the first channel to left and right, then from the second. */
  readonly pan = new Float64Array(4);
  readonly #gains = new Float64Array(4);
  readonly #targets = new Float64Array(4);
  /** Frames until the gains reach their targets; negative until it has first mixed. */
  #remaining = -1;
  readonly #lowPass: Filter;
  readonly #highPass: Filter;
  readonly #scratch: Float32Array[];

  constructor(engine: Engine, destination: Destination) {
    this.destination = destination;
    this.#lowPass = new Filter(engine.sampleRate, false);
    this.#highPass = new Filter(engine.sampleRate, true);
    this.#scratch = engine.filterScratch;
  }

  /** Sets `pan` to direct assignment: stereo as it is, and mono at -3 dB each side. */
  centre(channels: number): void {
    const { pan } = this;
    pan[0] = pan[3] = channels > 1 ? 1 : Math.SQRT1_2;
    pan[1] = pan[2] = channels > 1 ? 0 : Math.SQRT1_2;
  }

  /** Heads for its own levels plus those that all of its owner's connections share. */
  aim(shared: Levels): void {
    const gain = decibelsToGain(shared.volume + this.volume);
    for (let index = 0; index < 4; index++) this.#targets[index] = gain * this.pan[index];
    this.#lowPass.target = clamp(shared.lowPass + this.lowPass, 0, 100);
    this.#highPass.target = clamp(shared.highPass + this.highPass, 0, 100);
    if (this.#remaining >= 0) this.#remaining = this.rampFrames;
  }

  /** Adds the first `frames` of `input` to the destination, from `offset` in its block. */
  mix(input: Float32Array[], channels: number, frames: number, offset: number): void {
    input = this.#lowPass.process(input, this.#scratch, channels, frames);
    input = this.#highPass.process(input, this.#scratch, channels, frames);

    const remaining = Math.max(this.#remaining, 0);
    const ramped = Math.min(remaining, frames);
    for (let index = 0; index < channels * 2; index++) {
      const from = input[index >> 1];
      const to = this.destination.buffers[index & 1];
      const target = this.#targets[index];
      let gain = remaining ? this.#gains[index] : target;
      let frame = 0;
      if (gain !== target) {
        const step = (target - gain) / remaining;
        for (; frame < ramped; frame++) to[offset + frame] += from[frame] * (gain += step);
      }
      if (target) for (; frame < frames; frame++) to[offset + frame] += from[frame] * target;
      this.#gains[index] = ramped < remaining ? gain : target;
    }
    this.#remaining = remaining - ramped;
    this.destination.fed = true;
  }

  /** After a silence, the next levels apply at once and are not ramped to. */
  rest(): void {
    this.#remaining = -1;
  }
}

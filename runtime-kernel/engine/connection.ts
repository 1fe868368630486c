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

/** Gains that leave each channel on its own side. */
const UNMIXED = new Float64Array([1, 0, 0, 0, 0, 0, 1, 0]);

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
  /** For each entry of `pan`, the present gain and then its step a frame. */
  readonly #gains = new Float64Array(8);
  readonly #targets = new Float64Array(4);
  /** Frames until the gains reach their targets; negative until it has first mixed. */
  #remaining = -1;
  readonly #lowPass: Filter;
  readonly #highPass: Filter;
  readonly #engine: Engine;

  constructor(engine: Engine, destination: Destination) {
    this.destination = destination;
    this.#lowPass = new Filter(engine.sampleRate, false);
    this.#highPass = new Filter(engine.sampleRate, true);
    this.#engine = engine;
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
    const { innerLoops, filterScratch } = this.#engine;
    const highPass = this.#highPass.prepare(input, channels, frames);
    if (highPass) {
      for (const buffer of filterScratch) buffer.fill(0);
      for (let channel = 0; channel < channels; channel++) {
        innerLoops.mix(input, channel, filterScratch, UNMIXED, 0, frames, 0, highPass);
      }
      input = filterScratch;
    }
    const lowPass = this.#lowPass.prepare(input, channels, frames);
    const gains = this.#gains;
    const output = this.destination.buffers;

    // What is left of a ramp is one span, and the rest another.
    let remaining = Math.max(this.#remaining, 0);
    for (let start = 0; start < frames;) {
      const end = Math.min(start + (remaining || frames), frames);
      for (let index = 0; index < channels * 2; index++) {
        const target = this.#targets[index];
        if (!remaining) gains[index * 2] = target;
        gains[index * 2 + 1] = remaining ? (target - gains[index * 2]) / remaining : 0;
      }
      for (let channel = 0; channel < channels; channel++) {
        innerLoops.mix(input, channel, output, gains, start, end, offset, lowPass);
      }
      for (let index = 0; index < channels * 2; index++) {
        gains[index * 2] += gains[index * 2 + 1] * (end - start);
      }
      if (remaining) remaining -= end - start;
      start = end;
    }
    this.#remaining = remaining;
    this.destination.fed = true;
  }

  /** After a silence, the next levels apply at once and are not ramped to. */
  rest(): void {
    this.#remaining = -1;
  }
}

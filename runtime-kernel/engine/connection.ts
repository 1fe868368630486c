import type { Engine } from "./engine.ts";
import { Filter } from "./filter.ts";
import { mixMatrix } from "./loops.ts";
import { BLOCK_FRAMES, clamp, decibelsToGain } from "./math.ts";

export interface Destination {
  /** One for each of its channels. */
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

/**
 * The way from a voice or bus into a bus: a filter pair, then a gain from each of its channels to
 * each of the destination's. Mono and stereo into stereo take the engine's fast loops.
 */
export class Connection implements Levels {
  volume = 0;
  lowPass = 0;
  highPass = 0;
  /** A unit may give it another instance of the same bus, before it has first mixed. */
  destination: Destination;
  /** The frames over which the next change of gains is spread. */
  rampFrames = BLOCK_FRAMES;
  /** Gains from the first channel to each output, then from the second, and so on. */
  matrix: Float64Array;
  /** For each entry of `matrix`, the present gain and then its step a frame. */
  #gains: Float64Array;
  #targets: Float64Array;
  /** Frames until the gains reach their targets; negative until it has first mixed. */
  #remaining = -1;
  #lowPass: Filter;
  #highPass: Filter;
  readonly #engine: Engine;

  constructor(engine: Engine, destination: Destination) {
    const entries = 2 * destination.buffers.length;
    this.destination = destination;
    this.matrix = new Float64Array(entries);
    this.#targets = new Float64Array(entries);
    this.#gains = new Float64Array(2 * entries);
    this.#lowPass = new Filter(engine.sampleRate, false);
    this.#highPass = new Filter(engine.sampleRate, true);
    this.#engine = engine;
  }

  /** Sets `matrix` to direct assignment: each channel to its own, and mono at -3 dB each side. */
  centre(channels: number): void {
    const outputs = this.destination.buffers.length;
    if (this.matrix.length < channels * outputs) this.#widen(channels * outputs);
    const { matrix } = this;
    const spreads = (channels === 1) !== (outputs === 1);
    for (let input = 0, at = 0; at < matrix.length; input++) {
      for (let output = 0; output < outputs; output++, at++) {
        if (spreads) matrix[at] = input < 2 && output < 2 ? Math.SQRT1_2 : 0;
        else matrix[at] = input === output ? 1 : 0;
      }
    }
  }

  /** Heads for its own levels plus those that all of its owner's connections share. */
  aim(shared: Levels): void {
    const { matrix } = this;
    const gain = decibelsToGain(shared.volume + this.volume);
    // What is not a number would stay in the gains, and spread to all that shares the bus.
    for (let at = 0; at < matrix.length; at++) this.#targets[at] = gain * matrix[at] || 0;
    this.#lowPass.target = clamp(shared.lowPass + this.lowPass, 0, 100) || 0;
    this.#highPass.target = clamp(shared.highPass + this.highPass, 0, 100) || 0;
    if (this.#remaining >= 0) this.#remaining = this.rampFrames;
  }

  /** Adds the first `frames` of `input` to `output`, from `offset` in its block. */
  mix(
    input: Float32Array[],
    channels: number,
    frames: number,
    offset: number,
    output: Float32Array[],
  ): void {
    const { loops } = this.#engine;
    const outputs = this.destination.buffers.length;
    const isFast = channels <= 2 && outputs === 2;
    let lowPass: Float64Array | undefined;
    if (isFast) {
      input = this.#highPassed(input, channels, frames);
      lowPass = this.#lowPass.prepare(input, channels, frames);
    } else input = this.#filtered(input, channels, frames);
    const gains = this.#gains;
    const entries = channels * outputs;

    // What is left of a ramp is one span, and the rest another.
    let remaining = Math.max(this.#remaining, 0);
    for (let start = 0; start < frames;) {
      const end = Math.min(start + (remaining || frames), frames);
      for (let index = 0; index < entries; index++) {
        const target = this.#targets[index];
        if (!remaining) gains[index * 2] = target;
        gains[index * 2 + 1] = remaining ? (target - gains[index * 2]) / remaining : 0;
      }
      for (let channel = 0; channel < channels; channel++) {
        if (isFast) loops.mix(input, channel, output, gains, start, end, offset, lowPass);
        else mixMatrix(input, channel, output, outputs, gains, start, end, offset);
      }
      for (let index = 0; index < entries; index++) {
        gains[index * 2] += gains[index * 2 + 1] * (end - start);
      }
      if (remaining) remaining -= end - start;
      start = end;
    }
    this.#remaining = remaining;
  }

  /** After a silence, the next levels apply at once and are not ramped to. */
  rest(): void {
    this.#remaining = -1;
  }

  /** Has its first levels ramped to from silence, for a sound that is already playing. */
  fadeIn(): void {
    this.#remaining = 0;
  }

  /** Takes over the filters of one that has ended, so that a join between them is not heard. */
  continueFrom(last: Connection): void {
    this.#lowPass = last.#lowPass;
    this.#highPass = last.#highPass;
  }

  #widen(entries: number): void {
    this.matrix = new Float64Array(entries);
    this.#targets = new Float64Array(entries);
    this.#gains = new Float64Array(2 * entries);
  }

  #highPassed(input: Float32Array[], channels: number, frames: number): Float32Array[] {
    const highPass = this.#highPass.prepare(input, channels, frames);
    if (!highPass) return input;
    const { loops } = this.#engine;
    const { filterScratch } = loops;
    for (const buffer of filterScratch) buffer.fill(0);
    for (let channel = 0; channel < channels; channel++) {
      loops.mix(input, channel, filterScratch, UNMIXED, 0, frames, 0, highPass);
    }
    return filterScratch;
  }

  #filtered(input: Float32Array[], channels: number, frames: number): Float32Array[] {
    const filtered = this.#engine.wideScratch;
    for (let channel = 0; channel < channels; channel++) filtered[channel].set(input[channel]);
    this.#highPass.process(filtered, channels, frames);
    this.#lowPass.process(filtered, channels, frames);
    return filtered;
  }
}

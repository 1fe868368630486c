import type { Engine } from "./engine.ts";
import { HAS_FILTERS } from "./features.ts";
import { Filter } from "./filter.ts";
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

/**
 * The way from a voice or bus into a bus: a filter pair, then a gain from each of its channels to
 * each of the destination's.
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
  /** For each entry of `matrix`, the present gain and the one that it is heading for. */
  readonly gains = [0, 0, 0, 0];
  readonly targets = [0, 0, 0, 0];
  /** Frames until the gains reach their targets; negative until it has first mixed. */
  remaining = -1;
  /** How many times it has been aimed. */
  aims = 0;
  /** A game that has no filters has none of these. */
  lowPassFilter!: Filter;
  highPassFilter!: Filter;
  /** The first of the connections that it has continued from, if any. */
  forebear?: Connection = undefined;
  readonly #engine: Engine;

  constructor(engine: Engine, destination: Destination) {
    this.destination = destination;
    this.matrix = new Float64Array(2 * destination.buffers.length);
    this.#engine = engine;
    if (HAS_FILTERS) {
      this.lowPassFilter = new Filter(engine.sampleRate, false);
      this.highPassFilter = new Filter(engine.sampleRate, true);
    }
  }

  /** Sets `matrix` to direct assignment: each channel to its own, and mono at -3 dB each side. */
  centre(channels: number): void {
    const outputs = this.destination.buffers.length;
    if (this.matrix.length < channels * outputs) this.matrix = new Float64Array(channels * outputs);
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
    for (let at = 0; at < matrix.length; at++) {
      // What is not a number would stay in the gains, and spread to all that shares the bus.
      this.targets[at] = gain * matrix[at] || 0;
      if (at === this.gains.length) this.gains.push(0);
    }
    if (HAS_FILTERS) {
      this.lowPassFilter.target = clamp(shared.lowPass + this.lowPass, 0, 100) || 0;
      this.highPassFilter.target = clamp(shared.highPass + this.highPass, 0, 100) || 0;
    }
    this.aims++;
    if (this.remaining >= 0) this.remaining = this.rampFrames;
  }

  /** Adds the first `frames` of `input` to `output`, from `offset` in its block. */
  mix(
    input: Float32Array[],
    channels: number,
    frames: number,
    offset: number,
    output: Float32Array[],
  ): void {
    if (this.remaining < 0) this.jumpToTargets();
    const { gains, targets, remaining } = this;
    this.#engine.innerLoops.mix(this, input, channels, frames, offset, output);
    for (let at = 0; remaining > 0 && at < gains.length; at++) {
      gains[at] += (targets[at] - gains[at]) * Math.min(frames / remaining, 1);
    }
    this.remaining = Math.max(remaining - frames, 0);
  }

  jumpToTargets(): void {
    for (let at = 0; at < this.gains.length; at++) this.gains[at] = this.targets[at];
    this.remaining = 0;
  }

  /** After a silence, the next levels apply at once and are not ramped to. */
  rest(): void {
    this.remaining = -1;
  }

  /** Has its first levels ramped to from silence, for a sound that is already playing. */
  fadeIn(): void {
    this.remaining = this.rampFrames;
  }

  /** Takes over the filters of one that has ended, so that a join between them is not heard. */
  continueFrom(last: Connection): void {
    this.#engine.innerLoops.finishSlice?.();
    this.forebear = last.forebear ?? last;
    this.lowPassFilter = last.lowPassFilter;
    this.highPassFilter = last.highPassFilter;
  }
}

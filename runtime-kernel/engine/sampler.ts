import type { MediaShape } from "../link/records.ts";
import type { Engine } from "./engine.ts";
import { HAS_LOOPS } from "./features.ts";
import type { VoiceSource } from "./interface.ts";
import { kernelFor, phaseOf, strideOf } from "./kernels.ts";
import { clamp } from "./math.ts";

/** Plays media at any speed, with its loops, through a band-limited resampler. */
export class Sampler implements VoiceSource {
  readonly engine: Engine;
  readonly channels: number;
  readonly shape: MediaShape;
  loopStart = 0;
  loopFrames = 0;
  /** Passes through the loop after the first; Infinity when endless. */
  repeats = 0;
  /** In media frames, with the loops laid end to end. After setting a stream's, call `moved`. */
  position = 0;
  /** The decoded frames at hand, and where in the media they start. */
  chunk?: Float32Array[];
  chunkStart = 0;
  /** In a gapless chain: the last frames of the media that came before. */
  before?: Float32Array[] = undefined;
  /** The channels of the media that follows. */
  following?: () => Float32Array[] | undefined = undefined;

  /** `loops` is the number of passes; 0 is endless. */
  constructor(engine: Engine, shape: MediaShape, loops: number) {
    this.engine = engine;
    this.channels = shape.channels;
    this.shape = shape;
    if (HAS_LOOPS) {
      const [start, end] = shape.loop ?? [0, shape.frames];
      this.loopStart = start;
      this.loopFrames = end - start;
      this.repeats = end > start ? (loops || Infinity) - 1 : 0;
    }
  }

  /** Lets a stream fetch what its new position needs. */
  moved?(): void;

  get waiting(): boolean {
    return !this.chunk;
  }

  /** In media frames, with the loops laid end to end. */
  get length(): number {
    return this.shape.frames + (HAS_LOOPS ? this.repeats * this.loopFrames : 0);
  }

  /** The frame of the media that sounds at a position. */
  frameAt(position: number): number {
    const passes = HAS_LOOPS ? Math.floor((position - this.loopStart) / this.loopFrames) : 0;
    return passes > 0 ? position - Math.min(passes, this.repeats) * this.loopFrames : position;
  }

  /** The slow way to a sample, for edges. Media of several chunks moves `chunk` here. */
  sampleAt(position: number, channel: number): number {
    return this.chunk?.[channel][this.frameAt(position) - this.chunkStart] ?? 0;
  }

  skip(frames: number, speed: number): number {
    const step = speed * (this.shape.sampleRate / this.engine.sampleRate);
    const left = this.length - this.position;
    const count = left > frames * step ? frames : clamp(Math.ceil(left / step), 0, frames);
    this.position += count * step;
    this.moved?.();
    return count;
  }

  rewind(): void {
    this.position = 0;
    this.moved?.();
  }

  read(buffers: Float32Array[], frames: number, speed: number): number {
    const { position, engine } = this;
    const step = (speed * this.shape.sampleRate) / engine.sampleRate;
    const count = Math.max(Math.min(frames, Math.ceil((this.length - position) / step)), 0);
    const stride = strideOf(step);
    const kernel = kernelFor(stride);
    const whole = Math.floor(position);
    const resamples = step !== 1 || position !== whole;
    const reach = resamples ? kernel.taps / 2 : 1;
    const phase = phaseOf(position - whole, kernel);
    const first = whole + 1 - reach;
    const span = Math.ceil(count * step) + 2 * reach + 2;
    const start = this.frameAt(first);
    const unbroken = this.frameAt(first + span) === start + span;

    for (let channel = 0; channel < this.channels; channel++) {
      let samples = this.chunk?.[channel];
      let base = start - this.chunkStart;
      if (!samples || !unbroken || base < 0 || base + span > samples.length) {
        samples = this.#gathered(channel, first, span, unbroken);
        base = 0;
      }
      const output = buffers[channel];
      if (resamples)
        engine.innerLoops.resample(kernel, samples, base, phase, stride, output, count);
      else engine.innerLoops.copy(samples, base, output, count);
    }
    this.position = position + count * step;
    return count;
  }

  /** The frames from a position on, which are not all at hand in one run. */
  #gathered(channel: number, first: number, span: number, unbroken: boolean): Float32Array {
    const { engine } = this;
    if (engine.gathered.length < span) engine.gathered = new Float32Array(span * 2);
    const samples = engine.gathered;
    const start = this.frameAt(first);
    for (let at = 0; at < span; at++) {
      // A sample that a call returns is allocated, so only those not at hand take that way.
      const held = this.chunk?.[channel];
      const frame = (unbroken ? start + at : this.frameAt(first + at)) - this.chunkStart;
      if (held && frame >= 0 && frame < held.length) samples[at] = held[frame];
      else samples[at] = this.sampleAround(first + at, channel);
    }
    return samples;
  }

  /** As `sampleAt`, and beyond either end it reads the neighbours in a gapless chain. */
  sampleAround(position: number, channel: number): number {
    if (position < 0 && this.before) return this.before[channel]?.at(position) ?? 0;
    if (this.following && position >= this.length) {
      const following = this.following();
      if (following) return following[channel]?.[position - this.length] ?? 0;
    }
    return this.sampleAt(position, channel);
  }
}

import type { MediaShape } from "../link/records.ts";
import type { Engine } from "./engine.ts";
import type { VoiceSource } from "./interface.ts";
import { clamp } from "./math.ts";

/** Plays media at any speed, with its loops, by cubic (Catmull-Rom) interpolation. */
export class Sampler implements VoiceSource {
  readonly engine: Engine;
  readonly channels: number;
  readonly shape: MediaShape;
  loopStart: number;
  loopFrames: number;
  /** Passes through the loop after the first; Infinity when endless. */
  repeats: number;
  /** In media frames, with the loops laid end to end. After setting a stream's, call `moved`. */
  position = 0;
  /** The decoded frames at hand, and where in the media they start. */
  chunk?: Float32Array[];
  chunkStart = 0;
  /** What the interpolator sees around its media, in a gapless chain: each channel's sample before. */
  before?: readonly number[] = undefined;
  /** The channels of the media that follows. */
  following?: () => Float32Array[] | undefined = undefined;
  /** For the slice being read: how far past a frame it starts, and the media frames a frame. */
  startPhase = 0;
  stride = 0;

  /** `loops` is the number of passes; 0 is endless. */
  constructor(engine: Engine, shape: MediaShape, loops: number) {
    const [start, end] = shape.loop ?? [0, shape.frames];
    this.engine = engine;
    this.channels = shape.channels;
    this.shape = shape;
    this.loopStart = start;
    this.loopFrames = end - start;
    this.repeats = end > start ? (loops || Infinity) - 1 : 0;
  }

  /** Lets a stream fetch what its new position needs. */
  moved?(): void;

  get waiting(): boolean {
    return !this.chunk;
  }

  /** In media frames, with the loops laid end to end. */
  get length(): number {
    return this.shape.frames + this.repeats * this.loopFrames;
  }

  /** The frame of the media that sounds at a position. */
  frameAt(position: number): number {
    const passes = Math.floor((position - this.loopStart) / this.loopFrames);
    return passes > 0 ? position - Math.min(passes, this.repeats) * this.loopFrames : position;
  }

  /** The slow way to a sample, for edges. Media of several chunks moves `chunk` here. */
  sampleAt(position: number, channel: number): number {
    return this.chunk?.[channel][this.frameAt(position) - this.chunkStart] ?? 0;
  }

  /** Whether there is more to come after the next `frames`. */
  outlasts(frames: number, speed: number): boolean {
    const step = (speed * this.shape.sampleRate) / this.engine.sampleRate;
    return this.length - this.position > frames * step;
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
    const step = (this.stride = (speed * this.shape.sampleRate) / engine.sampleRate);
    const count = Math.max(Math.min(frames, Math.ceil((this.length - position) / step)), 0);
    // The interpolator reads one frame behind each position and two ahead.
    const first = Math.floor(position) - 1;
    const span = Math.ceil(count * step) + 5;
    const start = this.frameAt(first);
    const unbroken = this.frameAt(first + span) === start + span;
    this.startPhase = position - first - 1;

    for (let channel = 0; channel < this.channels; channel++) {
      let samples = this.chunk?.[channel];
      let base = start - this.chunkStart;
      if (!samples || !unbroken || base < 0 || base + span > samples.length) {
        if (engine.gathered.length < span) engine.gathered = new Float32Array(span * 2);
        samples = engine.gathered;
        base = 0;
        for (let at = 0; at < span; at++) {
          // A sample that a call returns is allocated, so only those not at hand take that way.
          const held = this.chunk?.[channel];
          const frame = this.frameAt(first + at) - this.chunkStart;
          if (held && frame >= 0 && frame < held.length) samples[at] = held[frame];
          else samples[at] = this.#edgeAt(first + at, channel);
        }
      }
      const output = buffers[channel];
      if (step !== 1 || this.startPhase)
        engine.loops.interpolate(this, samples, base, output, count);
      else for (let frame = 0; frame < count; frame++) output[frame] = samples[base + 1 + frame];
    }
    this.position = position + count * step;
    return count;
  }

  #edgeAt(position: number, channel: number): number {
    if (position < 0 && this.before) return this.before[channel] ?? 0;
    const following = position >= this.length && this.following?.();
    if (following) return following[channel]?.[position - this.length] ?? 0;
    return this.sampleAt(position, channel);
  }
}

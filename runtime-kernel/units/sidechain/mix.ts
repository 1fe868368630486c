import { BLOCK } from "../dsp/mix.ts";

/** What is sent is received one of Wwise's rendering passes later: 512 frames at 48 kHz. */
export function passFrames(sampleRate: number): number {
  return Math.max(Math.round((sampleRate * 512) / 48_000), BLOCK);
}

/** A Sidechain Mix: the sum of what was sent lately, kept by the engine's frame. */
export class SidechainMix {
  /** 1 or 2, as its senders say. */
  channels = 1;
  readonly #delay: number;
  readonly #lines: Float32Array[];
  /** The frame after the last that was sent. */
  #end = 0;

  constructor(sampleRate: number) {
    this.#delay = passFrames(sampleRate);
    this.#lines = [0, 1].map(() => new Float32Array(this.#delay + 2 * BLOCK));
  }

  /** Adds one or two channels, from `frame`. Mono and stereo meet at -3 dB a side. */
  add(buffers: Float32Array[], frame: number, frames: number): void {
    const lines = this.#lines;
    const { length } = lines[0];
    for (let at = Math.max(this.#end, frame + frames - length); at < frame + frames; at++) {
      lines[0][at % length] = lines[1][at % length] = 0;
    }
    this.#end = Math.max(this.#end, frame + frames);
    const gain = buffers.length === this.channels ? 1 : Math.SQRT1_2;
    for (let way = 0; way < Math.max(buffers.length, this.channels); way++) {
      const samples = buffers[way % buffers.length];
      const line = lines[way % this.channels];
      for (let i = 0, at = frame % length; i < frames; i++) {
        line[at] += samples[i] * gain;
        if (++at === length) at = 0;
      }
    }
  }

  /** Fills a buffer for each of its channels with what is due at `frame`. */
  read(buffers: Float32Array[], frame: number, frames: number): void {
    const first = frame - this.#delay;
    for (let channel = 0; channel < this.channels; channel++) {
      const line = this.#lines[channel];
      const samples = buffers[channel];
      for (let i = 0, at = first; i < frames; i++, at++) {
        samples[i] = at >= 0 && at < this.#end ? line[at % line.length] : 0;
      }
    }
  }
}

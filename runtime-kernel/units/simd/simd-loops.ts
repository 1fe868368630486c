import { BLOCK_FRAMES, FRACTION_BITS, HAS_FILTERS, Loops } from "../../engine/index.ts";
import type { Connection, Kernel, Voice } from "../../engine/index.ts";
import { ROW_BYTES, SPARE_ROW, VOICE_ROWS } from "./layout.ts";
import { filtersOf, Strip } from "./strip.ts";
import { Track } from "./track.ts";
import type { Workspace } from "./workspace.ts";

function fades(voice: Voice, start: number, frames: number): boolean {
  return !!voice.isFaded && (voice.gainAt(start) !== 1 || voice.gainAt(start + frames) !== 1);
}

/** A low-pass filter that comes on starts from what the high-pass filter puts out. */
function filtersChain({ highPassFilter, lowPassFilter }: Connection): boolean {
  const comesOn = lowPassFilter.value === 0 && lowPassFilter.target > 0;
  return comesOn && (highPassFilter.value > 0 || highPassFilter.target > 0);
}

/**
 * Resamples, filters and mixes voices in WebAssembly. It can take over between any two slices, and
 * leaves to the plain loops what is not bound for a stereo bus.
 */
export class SimdLoops extends Loops {
  readonly #space: Workspace;
  /** For a connection that has no strip of its own, and no filter to wait for. */
  readonly #spareStrip: Strip;

  constructor(space: Workspace) {
    super();
    this.#space = space;
    this.#spareStrip = new Strip(space, space.takeSpareStrip());
    this.voiceScratch = this.voiceScratch.map((_, channel) => {
      const first = (VOICE_ROWS + channel * ROW_BYTES) / 4;
      return space.numbers.subarray(first, first + BLOCK_FRAMES);
    });
  }

  override playVoice(voice: Voice, start: number, frames: number, isPlain: boolean): boolean {
    const { sampler, outlet } = voice;
    let track = voice.track as Track | undefined;
    const offset = start % BLOCK_FRAMES;
    const isSuited = isPlain && !fades(voice, start, frames) && !outlet.tap?.isBusy(offset);
    // All of a stream goes the long way.
    if (!track && isSuited && sampler === voice.source && sampler.chunk && !sampler.moved) {
      voice.track = track = new Track(this.#space, voice);
    }
    if (isSuited && track?.play(offset, frames)) return true;
    track?.leave();
    return false;
  }

  override resample(
    kernel: Kernel,
    samples: Float32Array,
    base: number,
    phase: number,
    stride: number,
    output: Float32Array,
    count: number,
  ): void {
    const { pages, numbers } = this.#space;
    const span = (((phase + count * stride) / (1 << FRACTION_BITS)) | 0) + kernel.taps;
    const from = pages.addressOf(samples, base, span);
    if (!from) return super.resample(kernel, samples, base, phase, stride, output, count);
    const row = this.#rowOf(output);
    this.#space.resample(kernel, from, phase, stride, row, count);
    if (row === SPARE_ROW) super.copy(numbers, SPARE_ROW / 4, output, count);
  }

  override copy(samples: Float32Array, base: number, output: Float32Array, count: number): void {
    const { routines, pages } = this.#space;
    const row = this.#rowOf(output);
    if (row === SPARE_ROW) super.copy(samples, base, output, count);
    else routines.copyRow(pages.addressOf(samples, base, count), row);
  }

  override mix(
    connection: Connection,
    input: Float32Array[],
    channels: number,
    frames: number,
    offset: number,
    output: Float32Array[],
  ): void {
    // A bus's or a tap's samples are wanted at once.
    const canWait = input === this.voiceScratch && output === connection.destination.buffers;
    if (!canWait || output.length !== 2 || (HAS_FILTERS && filtersChain(connection))) {
      return super.mix(connection, input, channels, frames, offset, output);
    }
    if (HAS_FILTERS) {
      connection.highPassFilter.prepare(input, channels, frames);
      connection.lowPassFilter.prepare(input, channels, frames);
    }
    const filters = filtersOf(connection);
    const sum = this.#space.sums.of(connection.destination);
    for (let channel = 0; channel < channels; channel++) {
      const row = VOICE_ROWS + channel * ROW_BYTES;
      if (filters) sum.batchFor(filters, offset, frames).addOnce(connection, channel, row);
      else {
        this.#spareStrip.lendTo(connection, channel);
        sum.addRow(this.#spareStrip.address, row, offset, frames);
        this.#spareStrip.save();
      }
    }
  }

  override finishSlice(): void {
    this.#space.sums.deliver();
  }

  /** An effect that pulls its input has buffers of its own, for which the spare row stands. */
  #rowOf(output: Float32Array): number {
    const { voiceScratch } = this;
    for (let channel = 0; channel < voiceScratch.length; channel++) {
      if (voiceScratch[channel] === output) return VOICE_ROWS + channel * ROW_BYTES;
    }
    return SPARE_ROW;
  }
}

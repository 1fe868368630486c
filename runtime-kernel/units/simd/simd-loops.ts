import { BLOCK_FRAMES, type Bus, type Engine, type Loops } from "../../engine/index.ts";
import type { Sampler } from "../../engine/index.ts";
import bytes from "./loops.wat";

/** Addresses and the size are in bytes. */
type Loop = (input: number, output: number, size: number) => void;

const CHANNEL_BYTES = BLOCK_FRAMES * 4;
const STEREO_BYTES = CHANNEL_BYTES * 2;

// Where things are in the module's memory, after the numbers that `loops.wat` lists.
const FILTERED = CHANNEL_BYTES;
const VOICE_SCRATCH = STEREO_BYTES;
const FILTER_SCRATCH = STEREO_BYTES * 2;
const WINDOW = STEREO_BYTES * 3;
/** A sum for each bus, as far as the memory goes. Further buses are mixed into the plain way. */
const SUMS = STEREO_BYTES * 16;
const WINDOW_FRAMES = (SUMS - WINDOW) / 4;

/** Runs the inner loops in WebAssembly where their buffers are in its memory. */
export class SimdLoops implements Loops {
  readonly #plain: Loops;
  readonly #resample: Loop;
  readonly #filter: Loop;
  readonly #add: Loop;
  readonly #memory: ArrayBuffer;
  readonly #numbers: Float64Array;
  readonly #window: Float32Array;
  readonly voiceScratch: Float32Array[];
  readonly filterScratch: Float32Array[];
  /** Where to add what is bound for a pair of buffers; 0 if there was no room. */
  readonly #sums = new Map<Float32Array[], number>();
  #nextSum = SUMS;

  constructor(engine: Engine) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)));
    this.#plain = engine.loops;
    this.#resample = exports["resample"] as Loop;
    this.#filter = exports["filter"] as Loop;
    this.#add = exports["add"] as Loop;
    this.#memory = (exports["memory"] as WebAssembly.Memory).buffer;
    this.#numbers = new Float64Array(this.#memory, 0, 14);
    this.#window = new Float32Array(this.#memory, WINDOW, WINDOW_FRAMES);
    this.voiceScratch = this.#stereoAt(VOICE_SCRATCH);
    this.filterScratch = this.#stereoAt(FILTER_SCRATCH);
    this.#sums.set(this.filterScratch, FILTER_SCRATCH);
    engine.observe({
      beforeBlock: () => {
        for (const bus of engine.mixer.buses) if (!this.#sums.has(bus.buffers)) this.#giveSum(bus);
      },
    });
  }

  interpolate(
    sampler: Sampler,
    samples: Float32Array,
    base: number,
    output: Float32Array,
    count: number,
  ): void {
    const scratch = this.voiceScratch;
    const span = ((count * sampler.stride) | 0) + 5;
    if (!count || span > WINDOW_FRAMES || (output !== scratch[0] && output !== scratch[1])) {
      return this.#plain.interpolate(sampler, samples, base, output, count);
    }
    // `set` would need a view, which is allocated. Four a pass copy in half the time of one.
    const window = this.#window;
    for (let at = span & 3; at < span; at += 4) {
      const from = (base + at) | 0;
      window[at] = samples[from];
      window[at + 1] = samples[from + 1];
      window[at + 2] = samples[from + 2];
      window[at + 3] = samples[from + 3];
    }
    for (let at = 0; at < 3; at++) window[at] = samples[base + at];
    this.#numbers[12] = sampler.startPhase;
    this.#numbers[13] = sampler.stride;
    const address = output === scratch[0] ? VOICE_SCRATCH : VOICE_SCRATCH + CHANNEL_BYTES;
    this.#resample(WINDOW, address, ((count + 3) >> 2) * 16);
  }

  mix(
    input: Float32Array[],
    channel: number,
    output: Float32Array[],
    gains: Float64Array,
    start: number,
    end: number,
    offset: number,
    filter?: Float64Array,
  ): void {
    const size = (end - start) * 4;
    const sum = this.#sums.get(output);
    const scratch =
      input === this.voiceScratch ? VOICE_SCRATCH : input === this.filterScratch && FILTER_SCRATCH;
    if (!sum || !scratch || !size || size % 16) {
      return this.#plain.mix(input, channel, output, gains, start, end, offset, filter);
    }

    const numbers = this.#numbers;
    const at = channel * 4;
    let from = scratch + channel * CHANNEL_BYTES + start * 4;
    for (let index = 0; index < 4; index++) numbers[index] = gains[at + index];
    if (filter) {
      for (let index = 0; index < 4; index++) {
        numbers[4 + index] = filter[4 + at + index];
        numbers[8 + index] = filter[index];
      }
      this.#filter(from, FILTERED, size);
      // As in the plain loop, a dying tail is rounded to zero.
      for (let index = 0; index < 4; index++)
        filter[4 + at + index] = numbers[4 + index] + 1e-18 - 1e-18;
      from = FILTERED;
    }
    this.#add(from, sum + (offset + start) * 4, size);
  }

  #stereoAt(address: number): Float32Array[] {
    return [0, CHANNEL_BYTES].map(
      (at) => new Float32Array(this.#memory, address + at, BLOCK_FRAMES),
    );
  }

  /** Effects hold on to a bus's own buffers, so its sum joins those before anything reads them. */
  #giveSum({ buffers, stages }: Bus): void {
    const address = this.#nextSum < this.#memory.byteLength ? this.#nextSum : 0;
    this.#sums.set(buffers, address);
    if (!address) return;
    this.#nextSum += STEREO_BYTES;
    const sums = this.#stereoAt(address);
    stages.add("gather", () => {
      for (let side = 0; side < 2; side++) {
        const sum = sums[side];
        const samples = buffers[side];
        for (let frame = 0; frame < BLOCK_FRAMES; frame++) samples[frame] += sum[frame];
        sum.fill(0);
      }
    });
  }
}

import { BLOCK_FRAMES, FRACTION_BITS, Loops } from "../../engine/index.ts";
import type { Connection, Kernel } from "../../engine/index.ts";
import { FilterBank } from "./filter-bank.ts";
import type { SimdInstance } from "./instantiate.ts";
import { GAIN_NUMBERS, GAINS, HIGH_PASSES, KERNELS, LANE_ROWS, LANES } from "./layout.ts";
import { LOW_PASSES, ROW_BYTES, SPARE_ROW, VOICE_ROWS } from "./layout.ts";
import { MediaPages } from "./media-pages.ts";
import { Sums } from "./sums.ts";
import type code from "./voices.simd.ts";

type Exports = NonNullable<typeof code.loops>;

/**
 * Resamples, filters and mixes voices in WebAssembly. A channel that is filtered waits in a lane
 * until there are enough to filter together. Between slices it holds nothing of any voice, so it can
 * take over at any time, and leave any slice to the plain loops.
 */
export class SimdLoops extends Loops {
  readonly #loops: Exports;
  readonly #numbers: Float32Array;
  readonly #pages: MediaPages;
  /** The address of each kernel that has been copied in, by its taps. */
  readonly #kernels: number[] = [];
  #kernelsEnd = KERNELS;
  readonly #sums: Sums;
  readonly #highPasses: FilterBank;
  readonly #lowPasses: FilterBank;
  /** The lanes in use, and the frames that each of them has. */
  #lanes = 0;
  #frames = 0;
  /** For each lane, where it is added, and for how many frames its gains move. */
  readonly #laneSums = new Int32Array(LANES);
  readonly #laneRamps = new Int32Array(LANES);

  constructor({ loops, memory: { buffer } }: SimdInstance<Exports>) {
    super();
    this.#loops = { ...loops };
    this.#numbers = new Float32Array(buffer);
    this.#pages = new MediaPages(this.#numbers);
    this.#sums = new Sums(this.#numbers);
    this.#highPasses = new FilterBank(buffer, HIGH_PASSES, loops.highPass);
    this.#lowPasses = new FilterBank(buffer, LOW_PASSES, loops.lowPass);
    this.voiceScratch = this.voiceScratch.map(
      (_, channel) => new Float32Array(buffer, VOICE_ROWS + channel * ROW_BYTES, BLOCK_FRAMES),
    );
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
    const { taps, shift } = kernel;
    const span = (((phase + count * stride) / (1 << FRACTION_BITS)) | 0) + taps;
    const from = this.#pages.addressOf(samples, base, span);
    if (!from) return super.resample(kernel, samples, base, phase, stride, output, count);
    const weights = this.#kernels[taps] ?? this.#copyIn(kernel);
    const row = this.#rowOf(output);
    this.#loops.resample(from, weights, phase, stride, count, taps, shift, row);
    if (row === SPARE_ROW) super.copy(this.#numbers, SPARE_ROW / 4, output, count);
  }

  override copy(samples: Float32Array, base: number, output: Float32Array, count: number): void {
    const row = this.#rowOf(output);
    if (row === SPARE_ROW) super.copy(samples, base, output, count);
    else this.#loops.copyRow(this.#pages.addressOf(samples, base, count), row);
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
    if (!canWait || output.length !== 2) {
      return super.mix(connection, input, channels, frames, offset, output);
    }
    const { highPassFilter, lowPassFilter } = connection;
    const highPasses = highPassFilter.prepare(input, channels, frames);
    const lowPasses = lowPassFilter.prepare(input, channels, frames);
    const ramp = Math.min(Math.max(connection.remaining, 0), frames);
    if (this.#sums.full) this.flush();
    const sum = this.#sums.addressFor(output, offset, frames);

    for (let channel = 0; channel < channels; channel++) {
      const row = VOICE_ROWS + channel * ROW_BYTES;
      if (!highPasses && !lowPasses) {
        this.#setGains(LANES, connection, channel);
        this.#loops.add(row, sum, frames, GAINS + LANES * GAIN_NUMBERS * 4, ramp);
        continue;
      }
      if (this.#lanes === LANES || frames !== this.#frames) this.#runLanes();
      const lane = this.#lanes++;
      this.#frames = frames;
      this.#laneSums[lane] = sum;
      this.#laneRamps[lane] = ramp;
      this.#setGains(lane, connection, channel);
      this.#loops.copyRow(row, LANE_ROWS + lane * ROW_BYTES);
      if (highPasses) this.#highPasses.borrow(lane, highPassFilter, channel);
      if (lowPasses) this.#lowPasses.borrow(lane, lowPassFilter, channel);
    }
  }

  override flush(): void {
    this.#runLanes();
    this.#sums.deliver();
  }

  /** An effect that pulls its input has buffers of its own, for which the spare row stands. */
  #rowOf(output: Float32Array): number {
    const { voiceScratch } = this;
    for (let channel = 0; channel < voiceScratch.length; channel++) {
      if (voiceScratch[channel] === output) return VOICE_ROWS + channel * ROW_BYTES;
    }
    return SPARE_ROW;
  }

  #copyIn({ taps, weights }: Kernel): number {
    const address = (this.#kernels[taps] = this.#kernelsEnd);
    this.#numbers.set(weights, address / 4);
    this.#kernelsEnd += weights.byteLength;
    return address;
  }

  #setGains(lane: number, { gains, targets, remaining }: Connection, channel: number): void {
    // A connection that has never been aimed has no gains.
    const at = GAINS / 4 + lane * GAIN_NUMBERS;
    for (let side = 0; side < 2; side++) {
      const gain = gains[2 * channel + side];
      const step = remaining > 0 ? (targets[2 * channel + side] - gain) / remaining : 0;
      this.#numbers[at + side] = gain || 0;
      this.#numbers[at + 2 + side] = step || 0;
    }
  }

  #runLanes(): void {
    const frames = this.#frames;
    this.#highPasses.run(frames);
    this.#lowPasses.run(frames);
    for (let lane = 0; lane < this.#lanes; lane++) {
      const row = LANE_ROWS + lane * ROW_BYTES;
      const gains = GAINS + lane * GAIN_NUMBERS * 4;
      this.#loops.add(row, this.#laneSums[lane], frames, gains, this.#laneRamps[lane]);
    }
    this.#lanes = 0;
  }
}

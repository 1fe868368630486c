import { kernelFor, type Kernel } from "../../engine/index.ts";
import type { SimdInstance } from "./instantiate.ts";
import { KERNELS, MOST_STRIPS, SPARE_STRIPS, STRIP_BYTES, STRIPS } from "./layout.ts";
import { MediaPages } from "./media-pages.ts";
import { Sums } from "./sums.ts";
import type code from "./voices.simd.ts";

export type VoiceLoops = NonNullable<typeof code.loops>;

/** The voice loops and their memory, in which it finds places for things. */
export class Workspace {
  readonly routines: VoiceLoops;
  readonly numbers: Float32Array;
  readonly integers: Int32Array;
  readonly pages: MediaPages;
  readonly sums: Sums = new Sums(this);
  readonly narrow = kernelFor(0);
  /** The address of each kernel that has been copied in, by its taps. */
  readonly #kernels: number[] = [];
  #kernelsEnd = KERNELS;
  readonly #freeStrips: number[] = [];
  #stripsMade = 0;
  #spareStripsMade = 0;

  constructor({ routines, memory: { buffer } }: SimdInstance<VoiceLoops>) {
    this.routines = { ...routines };
    this.numbers = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
    this.pages = new MediaPages(this.numbers, () => this.sums.runBatches());
    this.#weightsOf(this.narrow);
  }

  /** As `Loops.resample`, from an address to a row. */
  resample(
    kernel: Kernel,
    from: number,
    phase: number,
    stride: number,
    row: number,
    count: number,
  ): void {
    const { routines } = this;
    if (kernel === this.narrow) return routines.resampleNarrow(from, phase, stride, count, row);
    const weights = this.#weightsOf(kernel);
    routines.resampleWide(from, phase, stride, count, row, weights, kernel.taps, kernel.shift);
  }

  #weightsOf({ taps, weights }: Kernel): number {
    if (!this.#kernels[taps]) {
      this.#kernels[taps] = this.#kernelsEnd;
      this.numbers.set(weights, this.#kernelsEnd / 4);
      this.#kernelsEnd += weights.byteLength;
    }
    return this.#kernels[taps];
  }

  /** The address of a strip that nothing uses, or 0 if there is none. */
  takeStrip(): number {
    if (this.#freeStrips.length) return this.#freeStrips.pop()!;
    return this.#stripsMade < MOST_STRIPS ? STRIPS + STRIP_BYTES * this.#stripsMade++ : 0;
  }

  /** One that is kept for good. There is room for all that batches and `SimdLoops` can ask for. */
  takeSpareStrip(): number {
    return SPARE_STRIPS + STRIP_BYTES * this.#spareStripsMade++;
  }

  giveBackStrip(address: number): void {
    this.#freeStrips.push(address);
  }
}

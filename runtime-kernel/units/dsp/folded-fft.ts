import type { ConvolutionLoops } from "./loops/convolution.ts";
import type { Workspace } from "./workspace.ts";

/** A pass's turns are repeated to fill a vector. */
const LANES = 4;

/**
 * A transform for convolving, run a pass at a time. The two halves of a real signal are taken as the
 * real and imaginary parts of a polynomial modulo x^size − i, and each pass splits every modulus
 * x^2n − c into x^n − √c and x^n + √c. Products of spectra then convolve, with what wraps round
 * negated. No bins need sorting or untangling, so every pass is the same flat loop.
 */
export class FoldedFft {
  readonly passes: number;
  /** A spectrum that is free between transforms. The inverse starts from it. */
  readonly work: number;
  readonly #spare: number;
  readonly #space: Workspace<ConvolutionLoops>;
  readonly #size: number;
  readonly #turns: number;

  static floatsFor(size: number): number {
    return 6 * size + 2 * LANES;
  }

  /** `size` is a power of two, from 8 up. A round trip multiplies by it. */
  constructor(space: Workspace<ConvolutionLoops>, size: number) {
    this.passes = Math.round(Math.log2(size));
    this.work = space.takeUncleared(2 * size);
    this.#spare = space.takeUncleared(2 * size);
    this.#turns = space.takeUncleared(2 * (size + LANES));
    this.#space = space;
    this.#size = size;
  }

  /** Works out some of the turns. All from 0 to `size` are needed before the first pass. */
  prepare(from: number, to: number): void {
    const { floats } = this.#space;
    for (let index = Math.max(from, 1); index < to; index++) {
      const pass = 31 - Math.clz32(index);
      // Each bit after the first says which root was taken at a split.
      let angle = Math.PI / 4;
      for (let bit = pass - 1; bit >= 0; bit--) {
        angle = (angle + Math.PI * ((index >> bit) & 1)) / 2;
      }
      const turns = this.#turnsOf(pass);
      const period = periodOf(pass);
      for (let at = index - (1 << pass); at < period; at += 1 << pass) {
        floats[turns + at] = Math.cos(angle);
        floats[turns + period + at] = Math.sin(angle);
      }
    }
  }

  /** One pass from a signal's two halves, which may be in `work`, towards `spectrum`. */
  forward(pass: number, first: number, second: number, spectrum: number): void {
    const size = this.#size;
    const from = this.#before(pass);
    this.#space.loops.forwardPass(
      pass ? from : first,
      pass ? from + size : second,
      pass < this.passes - 1 ? this.#before(pass + 1) : spectrum,
      size,
      this.#turnsOf(pass),
      periodOf(pass),
    );
  }

  /** One pass from the spectrum in `work` towards `signal`. */
  inverse(step: number, signal: number): void {
    const pass = this.passes - 1 - step;
    this.#space.loops.inversePass(
      this.#before(step),
      pass ? this.#before(step + 1) : signal,
      this.#size,
      this.#turnsOf(pass),
      periodOf(pass),
    );
  }

  /** Passes go to and fro between two buffers. */
  #before(step: number): number {
    return step & 1 ? this.#spare : this.work;
  }

  #turnsOf(pass: number): number {
    return this.#turns + 2 * (pass < 2 ? LANES * pass : LANES + (1 << pass));
  }
}

function periodOf(pass: number): number {
  return Math.max(LANES, 1 << pass);
}

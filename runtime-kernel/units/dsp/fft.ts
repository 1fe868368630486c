/**
 * The Fourier transform of real signals, in place. A spectrum is interleaved (real, imaginary) from
 * DC to Nyquist, so every buffer holds `size + 2` numbers. A round trip multiplies by `size`.
 * Either direction can be run a step at a time, to spread one transform over several blocks.
 */
export class Fft {
  readonly size: number;
  /** How many steps one transform has. Each takes time in proportion to `size`. */
  readonly steps: number;
  /** e^(-2πik / size), interleaved. */
  readonly #turns: Float64Array;

  /** `size` is a power of two. */
  constructor(size: number) {
    this.size = size;
    this.steps = Math.round(Math.log2(size)) + 1;
    this.#turns = new Float64Array(size);
    for (let index = 0; index < size; index += 2) {
      this.#turns[index] = Math.cos((Math.PI * index) / size);
      this.#turns[index + 1] = -Math.sin((Math.PI * index) / size);
    }
  }

  forward(data: Float64Array): void {
    for (let step = 0; step < this.steps; step++) this.forwardStep(data, step);
  }

  inverse(data: Float64Array): void {
    for (let step = 0; step < this.steps; step++) this.inverseStep(data, step);
  }

  forwardStep(data: Float64Array, step: number): void {
    if (step < this.steps - 1) return this.#complexStep(data, step, 1);
    data[this.size] = data[0];
    data[this.size + 1] = data[1];
    this.#untangle(data, 1, 0.5);
  }

  inverseStep(data: Float64Array, step: number): void {
    if (step > 0) this.#complexStep(data, step - 1, -1);
    else this.#untangle(data, -1, 1);
  }

  /** One pass of a half-size complex transform, whose two parts are the even and odd samples. */
  #complexStep(data: Float64Array, step: number, direction: number): void {
    if (step === 0) return this.#reverseBits(data);
    const size = this.size;
    const turns = this.#turns;
    const span = 1 << step;
    const stride = size >> step;
    for (let start = 0; start < size; start += 2 * span) {
      for (let low = start, turn = 0; turn < size; low += 2, turn += 2 * stride) {
        const high = low + span;
        const cosine = turns[turn];
        const sine = turns[turn + 1] * direction;
        const real = data[high] * cosine - data[high + 1] * sine;
        const imaginary = data[high] * sine + data[high + 1] * cosine;
        data[high] = data[low] - real;
        data[high + 1] = data[low + 1] - imaginary;
        data[low] += real;
        data[low + 1] += imaginary;
      }
    }
  }

  #reverseBits(data: Float64Array): void {
    for (let index = 0, mirror = 0; index < this.size - 2; index += 2) {
      if (index < mirror) {
        const real = data[index];
        const imaginary = data[index + 1];
        data[index] = data[mirror];
        data[index + 1] = data[mirror + 1];
        data[mirror] = real;
        data[mirror + 1] = imaginary;
      }
      let bit = this.size >> 1;
      for (; mirror & bit; bit >>= 1) mirror ^= bit;
      mirror |= bit;
    }
  }

  /** Converts between the half-size complex spectrum and the real signal's own. */
  #untangle(data: Float64Array, direction: number, scale: number): void {
    for (let low = 0, high = this.size; low <= high; low += 2, high -= 2) {
      const evenReal = data[low] + data[high];
      const evenImaginary = data[low + 1] - data[high + 1];
      const oddReal = data[low + 1] + data[high + 1];
      const oddImaginary = data[high] - data[low];
      const cosine = this.#turns[low] * direction;
      const sine = this.#turns[low + 1];
      const real = oddReal * cosine - oddImaginary * sine;
      const imaginary = oddReal * sine + oddImaginary * cosine;
      data[low] = (evenReal + real) * scale;
      data[low + 1] = (imaginary + evenImaginary) * scale;
      data[high] = (evenReal - real) * scale;
      data[high + 1] = (imaginary - evenImaginary) * scale;
    }
  }
}

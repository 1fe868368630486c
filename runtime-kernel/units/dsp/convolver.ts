import { Fft } from "./fft.ts";

/** Taps applied directly, which is what leaves no latency. */
const HEAD = 128;
/** Each stage's partitions are this many times as long as the last's. */
const GROWTH = 8;
const LONGEST_PARTITION = 4096;
/** Taps fetched in one step; fetching may resample, which is slow. */
const TAPS_PER_STEP = 32;

/** An impulse response, fetched a tap at a time. It is 0 from `length` on. */
export interface Taps {
  readonly length: number;
  at(index: number): number;
}

/**
 * Convolves with partitions of one size. It starts two partitions into the response, which leaves
 * one partition's time to gather input and another to do the work, a few steps in every block.
 */
class Stage {
  readonly #taps: Taps;
  readonly #size: number;
  readonly #fft: Fft;
  readonly #responses: Float64Array[];
  /** Spectra of recent input, as a ring. */
  readonly #history: Float64Array[];
  /** The last two partitions of input. */
  readonly #input: Float32Array;
  #playing: Float64Array;
  #sum: Float64Array;
  #filled = 0;
  #round = -1;
  #step = 0;
  #steps = 0;

  constructor(taps: Taps, size: number, end: number) {
    const count = Math.ceil(end / size) - 2;
    const length = 2 * size + 2;
    // One large buffer is zeroed by the system as it is touched; many small ones, all at once.
    const memory = new Float64Array((2 * count + 2) * length);
    let used = 0;
    const spectrum = (): Float64Array => memory.subarray(used, (used += length));
    this.#taps = taps;
    this.#size = size;
    this.#fft = new Fft(2 * size);
    this.#responses = Array.from({ length: count }, spectrum);
    this.#history = this.#responses.map(spectrum);
    this.#input = new Float32Array(2 * size);
    this.#playing = spectrum();
    this.#sum = spectrum();
  }

  add(input: Float32Array, output: Float32Array, frames: number): void {
    const size = this.#size;
    for (let frame = 0; frame < frames;) {
      const end = Math.min(frames, frame + size - this.#filled);
      for (; frame < end; frame++) {
        const index = size + this.#filled++;
        this.#input[index] = input[frame];
        output[frame] += this.#playing[index];
      }
      while (this.#step * size < this.#steps * this.#filled) this.#work(this.#step++);
      if (this.#filled === size) this.#startRound();
    }
  }

  #startRound(): void {
    const finished = this.#sum;
    this.#sum = this.#playing.fill(0);
    this.#playing = finished;
    this.#history[++this.#round % this.#history.length].set(this.#input);
    this.#input.copyWithin(0, this.#size);
    this.#filled = this.#step = 0;
    this.#steps = this.#preparingSteps() + 2 * this.#fft.steps + this.#partitionsInUse();
  }

  /** A partition is transformed in the first round that needs it, so starting costs no spike. */
  #preparingSteps(): number {
    return this.#round < this.#responses.length ? this.#size / TAPS_PER_STEP + this.#fft.steps : 0;
  }

  #partitionsInUse(): number {
    return Math.min(this.#round + 1, this.#responses.length);
  }

  #work(step: number): void {
    const fft = this.#fft;
    const history = this.#history;
    if (step < this.#preparingSteps()) return this.#prepare(step);
    step -= this.#preparingSteps();
    if (step < fft.steps) return fft.forwardStep(history[this.#round % history.length], step);
    step -= fft.steps;
    if (step >= this.#partitionsInUse()) {
      return fft.inverseStep(this.#sum, step - this.#partitionsInUse());
    }
    multiplyAdd(this.#sum, this.#responses[step], history[(this.#round - step) % history.length]);
  }

  #prepare(step: number): void {
    const size = this.#size;
    const response = this.#responses[this.#round];
    const first = step * TAPS_PER_STEP;
    if (first >= size) return this.#fft.forwardStep(response, step - size / TAPS_PER_STEP);
    for (let tap = first; tap < first + TAPS_PER_STEP; tap++) {
      response[tap] = this.#taps.at((this.#round + 2) * size + tap) / (2 * size);
    }
  }
}

function multiplyAdd(sum: Float64Array, first: Float64Array, second: Float64Array): void {
  for (let real = 0; real < sum.length; real += 2) {
    const imaginary = real + 1;
    sum[real] += first[real] * second[real] - first[imaginary] * second[imaginary];
    sum[imaginary] += first[real] * second[imaginary] + first[imaginary] * second[real];
  }
}

/** Convolution of one channel with no latency, and about the same work in every block. */
export class Convolver {
  readonly #head: Float64Array;
  readonly #recent = new Float32Array(2 * HEAD);
  readonly #stages: Stage[] = [];

  constructor(taps: Taps) {
    this.#head = new Float64Array(Math.min(HEAD, taps.length)).map((_, tap) => taps.at(tap));
    for (let size = HEAD / 2; size <= LONGEST_PARTITION && 2 * size < taps.length; size *= GROWTH) {
      const end = size < LONGEST_PARTITION ? 2 * size * GROWTH : Infinity;
      this.#stages.push(new Stage(taps, size, Math.min(end, taps.length)));
    }
  }

  /** `input` and `output` are different buffers. */
  process(input: Float32Array, output: Float32Array, frames: number): void {
    const head = this.#head;
    const recent = this.#recent;
    for (let frame = 0; frame < frames; frame++) {
      recent[HEAD + frame] = input[frame];
      let sum = 0;
      for (let tap = 0; tap < head.length; tap++) sum += head[tap] * recent[HEAD + frame - tap];
      output[frame] = sum;
    }
    recent.copyWithin(0, frames, frames + HEAD);
    for (const stage of this.#stages) stage.add(input, output, frames);
  }
}

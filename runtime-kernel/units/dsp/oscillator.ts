import { areaBeyond, lookUp, SINC_REACH, sincTable } from "./sinc.ts";

// What low-pass filtering changes around a unit jump, and around a unit change of slope.
const JUMP = /* @__PURE__ */ areaBeyond(/* @__PURE__ */ sincTable());
const CORNER = /* @__PURE__ */ areaBeyond(JUMP);

/** In the order in which Wwise numbers them. */
export const WAVEFORMS = ["sine", "triangle", "square", "saw"];

/**
 * Band-limited waves. Corrections are worked out from the phase alone, so there is no latency, and
 * frequency may move freely. It works a block at a time: a call for each sample would box its numbers.
 */
export class Oscillator {
  /** Cycles an output frame, for the caller to fill before `advance`. Negative runs backwards. */
  readonly steps: Float64Array;
  /** The high fraction of the square wave. */
  readonly widths: Float64Array;
  readonly #halves: Float64Array;
  readonly #phases: Float64Array;
  readonly #samples: Float64Array;
  #phase = 0;
  #count = 0;

  /** `capacity` is the most samples in a block. */
  constructor(capacity: number) {
    this.steps = new Float64Array(capacity);
    this.#halves = new Float64Array(capacity).fill(0.5);
    this.widths = this.#halves.slice();
    this.#phases = new Float64Array(capacity);
    this.#samples = new Float64Array(capacity);
  }

  /** Moves on by `count` samples, of which `oversampling` make an output frame. */
  advance(count: number, oversampling: number): void {
    const { steps } = this;
    this.#count = count;
    for (let i = 0; i < count; i++) {
      this.#phases[i] = this.#phase;
      this.#phase = fraction(this.#phase + steps[i] / oversampling);
      steps[i] = Math.abs(steps[i]);
    }
  }

  /** The block just advanced over, in a buffer that the next call reuses. */
  render(waveform: string): Float64Array {
    const samples = this.#samples.fill(0);
    if (waveform === "sine") this.#sine();
    else if (waveform === "triangle") this.#triangle();
    else if (waveform === "saw") this.#addSaw(1, this.#halves);
    else {
      for (let i = 0; i < this.#count; i++) samples[i] = 2 * this.widths[i] - 1;
      this.#addSaw(1, this.widths);
      this.#addSaw(-1);
    }
    return samples;
  }

  #sine(): void {
    for (let i = 0; i < this.#count; i++) {
      if (this.steps[i] < 0.5) this.#samples[i] = Math.sin(2 * Math.PI * this.#phases[i]);
    }
  }

  #triangle(): void {
    for (let i = 0; i < this.#count; i++) {
      const step = this.steps[i];
      if (step >= 0.5) continue;
      const fromTrough = fraction(this.#phases[i] + 0.25);
      const reach = SINC_REACH * step;
      let value = 1 - 4 * Math.abs(fromTrough - 0.5);
      // Even corners are troughs, and odd ones crests.
      for (
        let corner = Math.ceil(2 * (fromTrough - reach));
        corner < 2 * (fromTrough + reach);
        corner++
      ) {
        value += (corner & 1 ? -8 : 8) * step * lookUp(CORNER, (fromTrough - corner / 2) / step);
      }
      this.#samples[i] = value;
    }
  }

  /** A rising saw that drops at the phases given, or else at 0. */
  #addSaw(sign: number, drops?: Float64Array): void {
    for (let i = 0; i < this.#count; i++) {
      const step = this.steps[i];
      if (step >= 0.5) continue;
      const phase = fraction(this.#phases[i] - (drops ? drops[i] : 0));
      const reach = SINC_REACH * step;
      let value = 2 * phase - 1;
      for (let drop = Math.ceil(phase - reach); drop < phase + reach; drop++) {
        value += (drop > 0 ? -2 : 2) * lookUp(JUMP, (phase - drop) / step);
      }
      this.#samples[i] += sign * value;
    }
  }
}

function fraction(phase: number): number {
  return phase - Math.floor(phase);
}

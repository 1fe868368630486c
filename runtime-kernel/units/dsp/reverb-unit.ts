import type { BlockLine } from "./block-line.ts";
import { Smoother } from "./smoother.ts";

/** Far below hearing, and far above the denormal numbers that a dying tail would slow down in. */
const DENORMAL_GUARD = 1e-20;
/** Where the longest line's damper would pass this pole, all four are scaled back together. */
const HIGHEST_POLE = 0.999;
/** Wwise's dampers take no account of the rate. Above its usual one, ours sound as they do there. */
const AUTHORING_RATE = 48000;
/** While the decay changes, its coefficients move this often. */
const GLIDE_FRAMES = 8;

class Line {
  readonly samples: Float32Array;
  readonly gain: Smoother;
  readonly pole: Smoother;
  position = 0;
  damped = 0;

  constructor(sampleRate: number, frames: number) {
    this.samples = new Float32Array(frames);
    this.gain = new Smoother(sampleRate);
    this.pole = new Smoother(sampleRate);
  }
}

/** One of RoomVerb's units: four damped lines, which feed one another by a Householder matrix. */
export class ReverbUnit {
  readonly #lines: Line[];
  readonly #entry: number;
  readonly #sampleRate: number;

  /** `lengths` are in frames, shortest first, and the input is `entry` frames late. */
  constructor(sampleRate: number, lengths: number[], entry: number) {
    this.#lines = lengths.map((frames) => new Line(sampleRate, frames));
    this.#entry = entry;
    this.#sampleRate = sampleRate;
  }

  /** Lows fall by 60 dB in `seconds`. `damping` above 1 hurries the highs, and below holds them. */
  setDecay(seconds: number, damping: number): void {
    const lines = this.#lines;
    const loss = Math.log(1000) / (seconds * this.#sampleRate);
    const polePerFrame = Math.min(
      (loss * (damping * damping - 1)) / 4,
      HIGHEST_POLE / lines[3].samples.length,
    );
    const rateScale = Math.max(1, this.#sampleRate / AUTHORING_RATE);
    for (let index = 0; index < 4; index++) {
      const frames = lines[index].samples.length;
      let pole = polePerFrame * frames;
      // A one-pole filter's power is 1 / (1 + slope * sin²(ω / 2)), so the slope is what scales.
      if (pole > 0) {
        const slope = 4 * pole * (rateScale / (1 - pole)) ** 2;
        pole = 1 - 2 / (1 + Math.sqrt(1 + slope));
      }
      lines[index].pole.set(pole);
      lines[index].gain.set(Math.exp(-loss * frames) * (1 - pole));
    }
  }

  /** Adds to `output` its answer to the last block of `input`. */
  process(input: BlockLine, output: Float32Array, frames: number): void {
    const lines = this.#lines;
    for (let start = 0, count = 0; start < frames; start += count) {
      count = frames - start;
      for (let index = 0; index < 4; index++) {
        const { samples, position, gain, pole } = lines[index];
        count = Math.min(count, samples.length - position);
        if (gain.remaining || pole.remaining) count = Math.min(count, GLIDE_FRAMES);
      }
      this.#run(input, output, start, count);
      for (let index = 0; index < 4; index++) {
        const line = lines[index];
        line.position = (line.position + count) % line.samples.length;
        if (line.gain.remaining) line.gain.next(count);
        if (line.pole.remaining) line.pole.next(count);
      }
    }
  }

  /** A stretch in which no line wraps round. The four are written out, to stay in registers. */
  #run(input: BlockLine, output: Float32Array, start: number, count: number): void {
    const a = this.#lines[0];
    const b = this.#lines[1];
    const c = this.#lines[2];
    const d = this.#lines[3];
    const { samples: lineA, position: atA } = a;
    const { samples: lineB, position: atB } = b;
    const { samples: lineC, position: atC } = c;
    const { samples: lineD, position: atD } = d;
    const gainA = a.gain.value;
    const gainB = b.gain.value;
    const gainC = c.gain.value;
    const gainD = d.gain.value;
    const poleA = a.pole.value;
    const poleB = b.pole.value;
    const poleC = c.pole.value;
    const poleD = d.pole.value;
    let outA = a.damped;
    let outB = b.damped;
    let outC = c.damped;
    let outD = d.damped;
    const { samples, mask } = input;
    const from = input.start + start - this.#entry;
    for (let i = 0; i < count; i++) {
      outA = outA * poleA + lineA[atA + i] * gainA;
      outB = outB * poleB + lineB[atB + i] * gainB;
      outC = outC * poleC + lineC[atC + i] * gainC;
      outD = outD * poleD + lineD[atD + i] * gainD;
      const even = outA + outC;
      const odd = outB + outD;
      output[start + i] += even - odd;
      const shared = samples[(from + i) & mask] + DENORMAL_GUARD - (even + odd) / 2;
      lineA[atA + i] = shared + outB;
      lineB[atB + i] = shared + outC;
      lineC[atC + i] = shared + outD;
      lineD[atD + i] = shared + outA;
    }
    a.damped = outA;
    b.damped = outB;
    c.damped = outC;
    d.damped = outD;
  }
}

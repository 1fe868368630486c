import { BLOCK } from "./mix.ts";
import { TAIL_FLOOR } from "./numbers.ts";

/** Far below hearing, and far above the denormal numbers that a dying tail would slow down in. */
const DENORMAL_GUARD = 1e-20;
/** High-frequency decay is authored at the Nyquist frequency of this rate. */
const AUTHORING_RATE = 48000;
/** Keeps a damper from ringing for longer than about a millisecond. */
const MAX_DAMPING = 100;
const GLIDE_SECONDS = 0.01;
/** Twice the longest line that a reverb asks for. */
const LAST_PASS_SECONDS = 0.1;
/** One bit a line: the input's polarity, unrelated to either output's. */
const INPUT_SIGNS = 0x6d1b4e27;
const GOLDEN_RATIO = 1.618034;

class Line {
  readonly samples: Float32Array;
  /** How long the input takes to come out for the first time. */
  readonly entry: number;
  position = 0;
  damped = 0;
  gain = 0;
  pole = 0;
  targetGain = 0;
  targetPole = 0;

  constructor(frames: number, entry: number) {
    this.entry = entry;
    this.samples = new Float32Array(frames);
  }
}

/** Damped delay lines that feed one another: one input, and two uncorrelated outputs. */
export class FeedbackNetwork {
  readonly #sum = new Float64Array(BLOCK);
  readonly #outputs: Float64Array;
  readonly #lines: Line[] = [];
  readonly #sampleRate: number;
  readonly #inputGain: number;
  readonly #shortest: number;
  readonly #level: number;
  #started = false;
  #slowestDecay = 0;

  /**
   * `delays` are in seconds, and their count is a multiple of 4. `level` is the wet energy for unit
   * dry energy, in dB, at a decay time of one second; it grows in proportion to the decay time.
   * `staggered` input enters each line part of the way along, so that like lines do not flutter.
   */
  constructor(sampleRate: number, delays: number[], level: number, staggered: boolean) {
    // Distinct primes, so that no two lines share a resonance.
    const lengths: number[] = [];
    for (const delay of delays) {
      let frames = Math.max(2, Math.round(delay * sampleRate));
      while (!isPrime(frames) || lengths.includes(frames)) frames++;
      const skipped = staggered ? (lengths.length * GOLDEN_RATIO) % 1 : 0;
      this.#lines.push(
        new Line(frames, frames - Math.floor(Math.max(0, frames - BLOCK) * skipped)),
      );
      lengths.push(frames);
    }
    const seconds = lengths.reduce((sum, frames) => sum + frames) / sampleRate;
    this.#level = 10 ** (level / 10);
    this.#inputGain = Math.sqrt(this.#level * Math.log(1e6) * seconds) / lengths.length;
    this.#shortest = Math.min(...this.#lines.map((line) => line.entry));
    this.#outputs = new Float64Array(lengths.length * BLOCK);
    this.#sampleRate = sampleRate;
  }

  /** Lows fall by 60 dB in `seconds`, and the highest frequencies `highRatio` times as fast. */
  setDecay(seconds: number, highRatio: number): void {
    this.#slowestDecay = seconds / Math.min(highRatio, 1);
    const rateScale = this.#sampleRate / AUTHORING_RATE;
    for (const line of this.#lines) {
      const gain = 10 ** ((-3 * line.samples.length) / (seconds * this.#sampleRate));
      // A one-pole filter's power is 1 / (1 + slope * sin²(ω / 2)). Scaling the slope keeps the
      // audible band alike at every rate; a boost is never scaled up, which could be unstable.
      const excess = Math.min(gain ** (1 - highRatio), MAX_DAMPING) ** 2 - 1;
      const slope = excess * (excess > 0 ? rateScale : Math.min(rateScale, 1)) ** 2;
      const pole = 1 - 2 / (1 + Math.sqrt(1 + slope));
      line.targetPole = pole + DENORMAL_GUARD;
      line.targetGain = gain * (1 - pole);
      if (this.#started) continue;
      line.pole = line.targetPole;
      line.gain = line.targetGain;
    }
  }

  /** The frames that it takes to die away, heard at `gain`. */
  tail(gain: number): number {
    const seconds = this.#slowestDecay;
    const fall = Math.max(1, (gain * Math.sqrt(this.#level * seconds)) / TAIL_FLOOR);
    return Math.ceil(((seconds * Math.log10(fall)) / 3 + LAST_PASS_SECONDS) * this.#sampleRate);
  }

  /** Fills the two `sides`. */
  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    this.#started = true;
    this.#sum.fill(0);
    sides[0].fill(0);
    sides[1].fill(0);
    for (let start = 0; start < frames; start += this.#shortest) {
      const end = Math.min(frames, start + this.#shortest);
      for (let index = 0; index < this.#lines.length; index++) this.#read(index, sides, start, end);
      for (let index = 0; index < this.#lines.length; index++) this.#feed(index, input, start, end);
    }
  }

  #read(index: number, sides: Float32Array[], start: number, end: number): void {
    const left = sides[0];
    const right = sides[1];
    const sum = this.#sum;
    const outputs = this.#outputs;
    const line = this.#lines[index];
    const { samples, targetGain, targetPole } = line;
    let { position, damped, gain, pole } = line;
    const glide = 1 / (GLIDE_SECONDS * this.#sampleRate);
    const leftSign = index & 1 ? -1 : 1;
    const rightSign = index & 2 ? -1 : 1;
    for (let frame = start; frame < end; frame++) {
      gain += (targetGain - gain) * glide;
      pole += (targetPole - pole) * glide;
      damped = damped * pole + samples[position] * gain;
      if (++position === samples.length) position = 0;
      outputs[index * BLOCK + frame] = damped;
      sum[frame] += damped;
      left[frame] += damped * leftSign;
      right[frame] += damped * rightSign;
    }
    line.damped = damped;
    line.gain = gain;
    line.pole = pole;
  }

  /** A Householder reflection, turned by one line so that no line mostly feeds itself. */
  #feed(index: number, input: Float32Array, start: number, end: number): void {
    const count = this.#lines.length;
    const sum = this.#sum;
    const outputs = this.#outputs;
    const line = this.#lines[index];
    const { samples } = line;
    const neighbor = ((index + 1) % count) * BLOCK;
    const share = 2 / count;
    const inputGain = this.#inputGain * ((INPUT_SIGNS >> index) & 1 ? -1 : 1);
    let { position } = line;
    let entry = (position + line.entry) % samples.length;
    for (let frame = start; frame < end; frame++) {
      samples[position] = outputs[neighbor + frame] - sum[frame] * share + DENORMAL_GUARD;
      samples[entry] += input[frame] * inputGain;
      if (++entry === samples.length) entry = 0;
      if (++position === samples.length) position = 0;
    }
    line.position = position;
  }
}

function isPrime(value: number): boolean {
  for (let divisor = 2; divisor * divisor <= value; divisor++) {
    if (value % divisor === 0) return false;
  }
  return true;
}

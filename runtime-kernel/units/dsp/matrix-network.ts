import { wholeFrames } from "./delay-line.ts";
import { BLOCK } from "./mix.ts";
import { FLUSH_BELOW } from "./numbers.ts";

const GLIDE_SECONDS = 0.01;
/** A damper whose pole reached 1 would be unstable. @inferred */
const HIGHEST_POLE = 0.999;

class Line {
  readonly samples: Float32Array;
  /** What came out of its damper during this block. */
  readonly output = new Float64Array(BLOCK);
  position = 0;
  damped = 0;
  gain = 0;
  pole = 0;
  targetGain = 0;
  targetPole = 0;

  constructor(frames: number) {
    this.samples = new Float32Array(frames);
  }
}

function primeFrom(least: number): number {
  for (let divisor = 2; divisor * divisor <= least; divisor++) {
    if (least % divisor === 0) return primeFrom(least + 1);
  }
  return least;
}

/** Matrix Reverb's damped delay lines, which feed one another: one input, and one or two outputs. */
export class MatrixNetwork {
  readonly #sum = new Float64Array(BLOCK);
  readonly #lines: Line[];
  readonly #sampleRate: number;
  readonly #shortest: number;
  readonly #longest: number;
  #started = false;

  /** `delays` are in seconds, and their count is a multiple of 4. */
  constructor(sampleRate: number, delays: number[]) {
    const lengths = delays.map((delay) => primeFrom(wholeFrames(delay, sampleRate)));
    this.#lines = lengths.map((frames) => new Line(frames));
    this.#sampleRate = sampleRate;
    this.#shortest = Math.min(...lengths);
    this.#longest = Math.max(...lengths);
  }

  /**
   * Lows fall by 60 dB in `seconds`, and highs about `highRatio` times as fast. Gives the ratio
   * that it used, which is lower where the longest line could not be damped so much.
   */
  setDecay(seconds: number, highRatio: number): number {
    const lossPerFrame = Math.log(1000) / (seconds * this.#sampleRate);
    const damping = Math.min(
      (highRatio ** 2 - 1) / 4,
      HIGHEST_POLE / (lossPerFrame * this.#longest),
    );
    for (const line of this.#lines) {
      const loss = lossPerFrame * line.samples.length;
      // A pole that glided to exactly 0 would pass through the denormal numbers.
      line.targetPole = loss * damping + FLUSH_BELOW;
      line.targetGain = Math.exp(-loss) * (1 - line.targetPole);
      if (this.#started) continue;
      line.pole = line.targetPole;
      line.gain = line.targetGain;
    }
    return Math.sqrt(1 + 4 * damping);
  }

  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    const count = this.#lines.length;
    this.#started = true;
    this.#sum.fill(0);
    for (let start = 0; start < frames; start += this.#shortest) {
      const end = Math.min(frames, start + this.#shortest);
      for (let index = 0; index < count; index++) this.#read(this.#lines[index], start, end);
      for (let index = 0; index < count; index++) this.#feed(index, input, start, end);
    }
    for (let side = 0; side < sides.length; side++) {
      const samples = sides[side].fill(0);
      for (let index = 0; index < count; index++) {
        // The signs alternate by line on the left, and by pair on the right, so the sides differ.
        const sign = (index >> side) & 1 ? -1 : 1;
        const { output } = this.#lines[index];
        for (let frame = 0; frame < frames; frame++) samples[frame] += sign * output[frame];
      }
    }
  }

  #read(line: Line, start: number, end: number): void {
    const sum = this.#sum;
    const { samples, output, targetGain, targetPole } = line;
    let { position, damped, gain, pole } = line;
    const glide = 1 / (GLIDE_SECONDS * this.#sampleRate);
    for (let frame = start; frame < end; frame++) {
      gain += (targetGain - gain) * glide;
      pole += (targetPole - pole) * glide;
      damped = damped * pole + samples[position] * gain;
      if (Math.abs(damped) < FLUSH_BELOW) damped = 0;
      if (++position === samples.length) position = 0;
      output[frame] = damped;
      sum[frame] += damped;
    }
    line.damped = damped;
    line.gain = gain;
    line.pole = pole;
  }

  /** A Householder reflection, turned by one line. */
  #feed(index: number, input: Float32Array, start: number, end: number): void {
    const count = this.#lines.length;
    const sum = this.#sum;
    const line = this.#lines[index];
    const { samples } = line;
    const next = this.#lines[(index + 1) % count].output;
    const share = 2 / count;
    let { position } = line;
    for (let frame = start; frame < end; frame++) {
      samples[position] = input[frame] + next[frame] - sum[frame] * share;
      if (++position === samples.length) position = 0;
    }
    line.position = position;
  }
}

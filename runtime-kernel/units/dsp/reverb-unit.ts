import { DampedLines } from "./damped-lines.ts";
import type { RoomVerbLoops } from "./loops/room-verb.ts";
import type { Workspace } from "./workspace.ts";

/** Where the longest line's damper would pass this pole, all four are scaled back together. */
const HIGHEST_POLE = 0.999;
/** Wwise's dampers take no account of the rate. Above its usual one, ours sound as they do there. */
const AUTHORING_RATE = 48000;

/** One of RoomVerb's units: four damped lines, which feed one another by a Householder matrix. */
export class ReverbUnit {
  readonly #loops: RoomVerbLoops;
  readonly #lines: DampedLines;
  readonly #sampleRate: number;

  /** `lengths` are in frames, shortest first. */
  constructor(space: Workspace<RoomVerbLoops>, sampleRate: number, lengths: number[]) {
    this.#loops = space.loops;
    this.#lines = new DampedLines(space, sampleRate, lengths);
    this.#sampleRate = sampleRate;
  }

  /** Lows fall by 60 dB in `seconds`. `damping` above 1 hurries the highs, and below holds them. */
  setDecay(seconds: number, damping: number): void {
    const { lengths } = this.#lines;
    const loss = Math.log(1000) / (seconds * this.#sampleRate);
    const polePerFrame = Math.min((loss * (damping * damping - 1)) / 4, HIGHEST_POLE / lengths[3]);
    const rateScale = Math.max(1, this.#sampleRate / AUTHORING_RATE);
    for (let line = 0; line < 4; line++) {
      let pole = polePerFrame * lengths[line];
      // A one-pole filter's power is 1 / (1 + slope * sin²(ω / 2)), so the slope is what scales.
      if (pole > 0) {
        const slope = 4 * pole * (rateScale / (1 - pole)) ** 2;
        pole = 1 - 2 / (1 + Math.sqrt(1 + slope));
      }
      this.#lines.setDamper(line, pole, Math.exp(-loss * lengths[line]));
    }
  }

  /** Adds its answer to `output`. Both are places in its workspace. */
  process(input: number, output: number, frames: number): void {
    const lines = this.#lines;
    for (let done = 0, count = 0; done < frames; done += count) {
      count = lines.stretch(frames - done);
      this.#loops.circulate(lines.groups, lines.offset, input + done, output + done, count);
      lines.advance(count);
    }
  }
}

import { GLIDE_FRAMES } from "./damped-lines.ts";
import type { RoomVerbLoops } from "./loops/room-verb.ts";
import { clamp } from "./numbers.ts";
import { nextLength } from "./room-lengths.ts";
import { Smoother } from "./smoother.ts";
import { aligned, placeOf, type Workspace } from "./workspace.ts";

const DELAY_SECONDS = [0.0152, 0.0103, 0.00652, 0.00437];
/** The golden ratio, at which an all-pass filter's first two echoes are equal. */
const FULL_GAIN = 0.618034;

function lengthsAt(sampleRate: number): number[] {
  return DELAY_SECONDS.map((seconds) => nextLength(Math.floor(seconds * sampleRate), false));
}

/** All-pass filters in series: they multiply echoes, and leave the spectrum flat. */
export class Diffuser {
  readonly #space: Workspace<RoomVerbLoops>;
  readonly #stages: { line: number; length: number; position: number; gain: Smoother }[];
  /** Where the loop is given its gain. */
  readonly #gain: number;

  static floatsFor(sampleRate: number): number {
    return lengthsAt(sampleRate).reduce((sum, length) => sum + aligned(length), aligned(1));
  }

  constructor(space: Workspace<RoomVerbLoops>, sampleRate: number) {
    this.#space = space;
    this.#gain = space.take(1);
    this.#stages = lengthsAt(sampleRate).map((length) => ({
      line: space.take(length),
      length,
      position: 0,
      gain: new Smoother(sampleRate),
    }));
  }

  /** Each quarter of `amount`, 0 to 1, brings in one more filter. Until then it only delays. */
  set(amount: number): void {
    const stages = this.#stages;
    for (let stage = 0; stage < stages.length; stage++) {
      stages[stage].gain.set(FULL_GAIN * clamp(amount * stages.length - stage, 0, 1));
    }
  }

  /** Works in place, on a block of its workspace. */
  process(block: Float32Array, frames: number): void {
    const { floats, loops } = this.#space;
    for (let index = 0; index < this.#stages.length; index++) {
      const stage = this.#stages[index];
      const { line, length, gain } = stage;
      for (let done = 0, count = 0; done < frames; done += count) {
        count = Math.min(frames - done, length - stage.position);
        if (gain.remaining) gain.next((count = Math.min(count, GLIDE_FRAMES)));
        floats[this.#gain] = gain.value;
        loops.allPass(placeOf(block) + done, line + stage.position, this.#gain, count);
        stage.position = (stage.position + count) % length;
      }
    }
  }
}

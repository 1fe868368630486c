import { BlockLine } from "./block-line.ts";
import { reflectionPattern } from "./reflection-patterns.ts";

/** Wwise puts each reflection on a multiple of this many frames. Ours are summed as many at once. */
const GRID = 4;

/** Sparse echoes, different on each side. */
export class EarlyReflections {
  readonly #line: BlockLine;
  readonly #sides: { delays: Int32Array; gains: Float32Array }[];

  /** `scale` stretches every time. */
  constructor(sampleRate: number, pattern: number, scale: number) {
    this.#sides = reflectionPattern(pattern).map((reflections) => {
      const taps = new Map<number, number>();
      for (const [milliseconds, gain] of reflections) {
        const delay =
          GRID * Math.floor(Math.fround((milliseconds * scale * sampleRate) / 1000) / GRID);
        // Of two that land on one frame, Wwise keeps the first.
        if (!taps.has(delay)) taps.set(delay, gain);
      }
      const delays = new Int32Array(GRID * Math.ceil(taps.size / GRID));
      const gains = new Float32Array(delays.length);
      delays.set([...taps.keys()]);
      gains.set([...taps.values()]);
      return { delays, gains };
    });
    const longest = Math.max(...this.#sides.flatMap(({ delays }) => [...delays]));
    this.#line = new BlockLine(longest);
  }

  /** Fills `sides`. If there is only one, it gets the echoes of both. */
  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    this.#line.write(input, frames);
    const { samples, mask, start } = this.#line;
    for (let side = 0; side < sides.length; side++) sides[side].fill(0);
    for (let side = 0; side < 2; side++) {
      const output = sides[side % sides.length];
      const { delays, gains } = this.#sides[side];
      for (let tap = 0; tap < delays.length; tap += GRID) {
        const atA = start - delays[tap];
        const atB = start - delays[tap + 1];
        const atC = start - delays[tap + 2];
        const atD = start - delays[tap + 3];
        const gainA = gains[tap];
        const gainB = gains[tap + 1];
        const gainC = gains[tap + 2];
        const gainD = gains[tap + 3];
        for (let frame = 0; frame < frames; frame++) {
          output[frame] +=
            samples[(atA + frame) & mask] * gainA +
            samples[(atB + frame) & mask] * gainB +
            samples[(atC + frame) & mask] * gainC +
            samples[(atD + frame) & mask] * gainD;
        }
      }
    }
  }
}

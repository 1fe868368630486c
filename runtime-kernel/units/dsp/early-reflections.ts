import type { TapLoops } from "./loops/taps.ts";
import { BLOCK } from "./mix.ts";
import { reflectionPattern } from "./reflection-patterns.ts";
import { TapLine, tapTable, type Tap, type TapTable } from "./tap-line.ts";
import { aligned, type Workspace } from "./workspace.ts";

/** Wwise puts each reflection on a multiple of this many frames. */
const GRID = 4;

/** The echoes of the left and right sides. `scale` stretches every time. */
export function earlyTaps(sampleRate: number, pattern: number, scale: number): Tap[][] {
  return reflectionPattern(pattern).map((reflections) => {
    const taps = new Map<number, number>();
    for (const [milliseconds, gain] of reflections) {
      const delay =
        GRID * Math.floor(Math.fround((milliseconds * scale * sampleRate) / 1000) / GRID);
      // Of two that land on one frame, Wwise keeps the first.
      if (!taps.has(delay)) taps.set(delay, gain);
    }
    return [...taps];
  });
}

function lineLength(sides: Tap[][]): number {
  return BLOCK + Math.max(...sides.flat().map(([delay]) => delay));
}

/** Sparse echoes, different on each side. */
export class EarlyReflections {
  readonly #line: TapLine;
  readonly #sides: TapTable[];

  static floatsFor(sides: Tap[][]): number {
    const line = lineLength(sides) + TapLine.MARGIN;
    return sides.reduce((sum, taps) => sum + 2 * aligned(taps.length), line);
  }

  constructor(space: Workspace<TapLoops>, sides: Tap[][]) {
    this.#line = new TapLine(space, lineLength(sides));
    this.#sides = sides.map((taps) => tapTable(space, taps));
  }

  /** Fills `sides`, or a single one with the echoes of both. All are blocks of its workspace. */
  process(input: Float32Array, sides: Float32Array[], frames: number): void {
    this.#line.write(input, frames);
    for (let side = 0; side < sides.length; side++) sides[side].fill(0);
    for (let side = 0; side < 2; side++) {
      this.#line.addTaps(this.#sides[side], sides[side % sides.length], frames);
    }
  }
}

import { ConvolverStage, type Partitions } from "./convolver-stage.ts";
import type { ConvolutionLoops } from "./loops/convolution.ts";
import { BLOCK } from "./mix.ts";
import { FETCHED_TAPS, type Taps } from "./response-taps.ts";
import { TapLine, tapTable, type Tap, type TapTable } from "./tap-line.ts";
import type { Workspace } from "./workspace.ts";

/** Taps applied directly, which is what leaves no latency. */
const HEAD = 128;
/** Each stage's partitions are this many times as long as the last's. */
const GROWTH = 8;
const LONGEST_PARTITION = 4096;

function stagesFor(length: number): Partitions[] {
  const stages: Partitions[] = [];
  for (let size = HEAD / 2; size <= LONGEST_PARTITION && 2 * size < length; size *= GROWTH) {
    const end = size < LONGEST_PARTITION ? 2 * size * GROWTH : Infinity;
    stages.push({ size, count: Math.ceil(Math.min(end, length) / size) - 2 });
  }
  return stages;
}

/** A stage reads two partitions of input while a third is written. */
function inputLength(stages: Partitions[]): number {
  return 4 * Math.max(BLOCK, ...stages.map(({ size }) => size));
}

/** Convolution of one channel with no latency, and about the same work in every block. */
export class Convolver {
  readonly #input: TapLine;
  readonly #head: TapTable;
  readonly #stages: ConvolverStage[];

  /** What one takes of a workspace, for a response of `length` taps. */
  static floatsFor(length: number): number {
    const stages = stagesFor(length);
    const own = inputLength(stages) + TapLine.MARGIN + 3 * HEAD;
    return stages.reduce((sum, stage) => sum + ConvolverStage.floatsFor(stage), own);
  }

  constructor(space: Workspace<ConvolutionLoops>, taps: Taps) {
    const stages = stagesFor(taps.length);
    const length = Math.min(HEAD, taps.length);
    const gains = space.take(HEAD);
    for (let first = 0; first < length; first += FETCHED_TAPS) taps.fetch(first, 1, gains + first);
    const head = Array.from({ length }, (_, tap): Tap => [tap, space.floats[gains + tap]]);
    this.#input = new TapLine(space, inputLength(stages));
    this.#head = tapTable(space, head);
    this.#stages = stages.map((stage) => new ConvolverStage(space, taps, stage));
  }

  /** Works in place, on a block of its workspace. */
  process(block: Float32Array, frames: number): void {
    const input = this.#input;
    const stages = this.#stages;
    input.write(block, frames);
    input.addTaps(this.#head, block.fill(0), frames);
    for (let stage = 0; stage < stages.length; stage++) stages[stage].add(input, block, frames);
  }
}

import type { Connection } from "../../engine/index.ts";
import { LANE_ROWS, LANE_STRIPS, LANES, ROW_BYTES, SUM } from "./layout.ts";
import { Strip } from "./strip.ts";
import { Sums } from "./sums.ts";
import type { Workspace } from "./workspace.ts";

/** Mixes rows into their buses. One that is filtered waits in a lane, to be filtered with others. */
export class Lanes {
  readonly #space: Workspace;
  readonly #sums: Sums;
  /** One for each lane, to lend to a connection that has none of its own. */
  readonly #spareStrips: Strip[];
  /** The lanes in use, the frames that each of them has, and what any of them needs. */
  #count = 0;
  #frames = 0;
  #highPasses = false;
  #lowPasses = false;
  #hasLent = false;

  constructor(space: Workspace) {
    this.#space = space;
    this.#sums = new Sums(space.numbers);
    this.#spareStrips = Array.from({ length: LANES }, () => new Strip(space, space.takeStrip()));
  }

  /** Makes room for a slice, and returns the row of the lane that it would take. */
  nextRow(frames: number): number {
    if (this.#sums.full) this.flush();
    else if (this.#count === LANES || frames !== this.#frames) this.run();
    this.#frames = frames;
    return LANE_ROWS + this.#count * ROW_BYTES;
  }

  /** Call `nextRow` first. The strip must be left alone until the lanes have run. */
  mix(row: number, strip: Strip, offset: number): void {
    const { routines, integers } = this.#space;
    const frames = this.#frames;
    integers[(strip.address + SUM) >> 2] = this.#sums.addressFor(strip, offset, frames);
    if (!strip.highPasses && !strip.lowPasses) return routines.add(row, strip.address, frames);
    const lane = this.#count++;
    if (row !== LANE_ROWS + lane * ROW_BYTES) routines.copyRow(row, LANE_ROWS + lane * ROW_BYTES);
    integers[LANE_STRIPS / 4 + lane] = strip.address;
    this.#highPasses ||= strip.highPasses;
    this.#lowPasses ||= strip.lowPasses;
  }

  /** As `mix`, on a strip that is lent until the lanes have run. */
  mixOnce(
    row: number,
    connection: Connection,
    channel: number,
    offset: number,
    frames: number,
  ): void {
    this.nextRow(frames);
    const strip = this.#spareStrips[this.#count];
    strip.load(connection, channel);
    strip.aim();
    strip.tune();
    this.#hasLent = true;
    this.mix(row, strip, offset);
    if (!strip.highPasses && !strip.lowPasses) strip.save();
  }

  /** Filters and adds whatever is waiting. */
  run(): void {
    if (!this.#count) return;
    const { routines } = this.#space;
    this.#space.finishResampling();
    if (this.#highPasses) routines.highPass(this.#frames);
    if (this.#lowPasses) routines.lowPass(this.#frames);
    routines.addLanes(this.#count, this.#frames);
    if (this.#hasLent) for (const strip of this.#spareStrips) strip.save();
    this.#count = 0;
    this.#highPasses = this.#lowPasses = this.#hasLent = false;
  }

  /** Brings all that has been mixed to its buses. */
  flush(): void {
    this.run();
    this.#sums.deliver();
  }
}

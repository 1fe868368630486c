import { clamp } from "../../engine/index.ts";
import { ON_SURFACE, type Point, type Solid } from "./solid.ts";

const CELLS = 32;
const NOTHING: readonly never[] = [];

export interface Located {
  readonly solid: Solid;
  /** How far beyond its solid it must be found. */
  readonly margin: number;
}

/** One of the world's axes, cut into cells. The first and last go on for ever. */
class Ruler {
  readonly axis: number;
  readonly span: number;
  readonly #start: number;

  /** It goes by centres, so that one vast shape does not put all the others in one cell. */
  constructor(axis: number, items: readonly Located[]) {
    const centres = items.map(({ solid }) => solid.centre[axis]);
    this.axis = axis;
    this.#start = centres.reduce((least, centre) => Math.min(least, centre), Infinity);
    this.span = centres.reduce((most, centre) => Math.max(most, centre - this.#start), 0);
  }

  cellOf(coordinate: number): number {
    return (
      this.span && clamp(Math.floor(((coordinate - this.#start) * CELLS) / this.span), 0, CELLS - 1)
    );
  }

  cellsOf({ solid, margin }: Located): number[] {
    const reach = solid.reach(this.axis) + margin + ON_SURFACE;
    const first = this.cellOf(solid.centre[this.axis] - reach);
    const last = this.cellOf(solid.centre[this.axis] + reach);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  }
}

/** Finds the few shapes that may hold a point, over the two axes along which they spread most. */
export class Grid<Item extends Located> {
  readonly #across: Ruler;
  readonly #down: Ruler;
  readonly #cells = Array.from({ length: CELLS * CELLS }, (): Item[] | undefined => undefined);

  constructor(items: readonly Item[]) {
    const rulers = [0, 1, 2].map((axis) => new Ruler(axis, items));
    [this.#across, this.#down] = rulers.sort((a, b) => b.span - a.span);
    for (const item of items) {
      const columns = this.#across.cellsOf(item);
      for (const row of this.#down.cellsOf(item)) {
        for (const column of columns) (this.#cells[row * CELLS + column] ??= []).push(item);
      }
    }
  }

  /** In the order in which they were given. */
  near(point: Point): readonly Item[] {
    const row = this.#down.cellOf(point[this.#down.axis]);
    return this.#cells[row * CELLS + this.#across.cellOf(point[this.#across.axis])] ?? NOTHING;
  }
}

import { lineage, type BusRecord } from "../../engine/index.ts";

/** What has been done to one bus. */
export interface Mark {
  pauses: number;
  stopped: boolean;
  /** The frames that it had spent paused by the frame `at`. */
  lost: number;
  at: number;
}

const UNMARKED: Mark = { pauses: 0, stopped: false, lost: 0, at: 0 };

/**
 * What the controls have done to each bus, as one post sees it. Whatever could play through several
 * buses is only as paused, or as stopped, as the least of them.
 */
export class BusMarks {
  /** By ID, which outlives a regenerated record. A bus with none has its parent's. */
  readonly #marks = new Map<number | undefined, [bus: BusRecord, mark: Mark]>();

  /** Changes the marks of a bus and of all under it. */
  change(bus: BusRecord, now: number, change: (mark: Mark) => void): void {
    this.#marks.set(bus.id, [bus, { ...this.#of(bus) }]);
    for (const [other, mark] of this.#marks.values()) {
      if (!lineage(other).some(({ id }) => id === bus.id)) continue;
      mark.lost = lostBy(mark, now);
      mark.at = now;
      change(mark);
    }
  }

  pauses(routes: BusRecord[]): number {
    return this.#least(routes, ({ pauses }) => pauses);
  }

  lostFrames(routes: BusRecord[], now: number): number {
    return this.#least(routes, (mark) => lostBy(mark, now));
  }

  isStopped(routes: BusRecord[]): boolean {
    return !!this.#least(routes, ({ stopped }) => +stopped);
  }

  #least(routes: BusRecord[], read: (mark: Mark) => number): number {
    return routes.length && Math.min(...routes.map((bus) => read(this.#of(bus))));
  }

  #of(bus: BusRecord): Mark {
    const nearest = lineage(bus).find(({ id }) => this.#marks.has(id));
    return nearest ? this.#marks.get(nearest.id)![1] : UNMARKED;
  }
}

function lostBy({ lost, pauses, at }: Mark, now: number): number {
  return pauses ? lost + now - at : lost;
}

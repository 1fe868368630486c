import type { AirPlace } from "../../link/sources/air.ts";
import type { Automation, Moment } from "./automation.ts";

/** The slices of a pass over which the speed is summed. */
const SLICES = 64;

/** An object covers its whole path in each pass, and most of it where it is fastest. */
export class Path {
  readonly #points: readonly AirPlace[];
  /** The distance along the path to each point. */
  readonly #distances: Float64Array;
  /** The speed summed up to the start of each slice. */
  readonly #travelled = new Float64Array(SLICES + 1);
  readonly #probe = { time: 0 };

  constructor(points: readonly AirPlace[] = []) {
    this.#points = points.length ? points : [{ x: 0, y: 0 }];
    let distance = 0;
    this.#distances = Float64Array.from(this.#points, ({ x, y }, index) => {
      const before = this.#points[Math.max(index - 1, 0)];
      return (distance += Math.hypot(x - before.x, y - before.y));
    });
  }

  pace(speed: Automation<"speed">, settings: { duration: number }): void {
    if (this.#points.length < 2) return;
    for (let slice = 0; slice < SLICES; slice++) {
      this.#probe.time = (settings.duration * (slice + 0.5)) / SLICES;
      speed.moveTo(this.#probe);
      // An object that never moves by itself crosses evenly.
      this.#travelled[slice + 1] = this.#travelled[slice] + Math.max(speed.value, 1e-6);
    }
  }

  locate({ progress }: Moment, place: AirPlace): void {
    const points = this.#points;
    const distances = this.#distances;
    const travelled = this.#travelled;
    const slice = Math.min(Math.floor(progress * SLICES), SLICES - 1);
    const within = (travelled[slice + 1] - travelled[slice]) * (progress * SLICES - slice);
    const last = points.length - 1;
    const distance = last && (distances[last] * (travelled[slice] + within)) / travelled[SLICES];
    let to = Math.min(1, last);
    while (to < last && distances[to] < distance) to++;
    const from = Math.max(to - 1, 0);
    const length = distances[to] - distances[from];
    const share = length > 0 ? (distance - distances[from]) / length : 0;
    place.x = points[from].x + (points[to].x - points[from].x) * share;
    place.y = points[from].y + (points[to].y - points[from].y) * share;
  }
}

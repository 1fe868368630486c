import type { Engine } from "../../engine/index.ts";
import type { AutomationSettings, Path } from "../../link/spatial/automation.ts";

/** Deals out an automation's paths: in turn, or at random and never the same one twice running. */
export class PathOrder {
  #last = -1;

  next({ paths, random }: AutomationSettings, engine: Engine): Path {
    const choices = this.#last < 0 ? paths.length : paths.length - 1;
    const skipped = random ? Math.floor(engine.random() * choices) : 0;
    this.#last = (this.#last + 1 + skipped) % paths.length;
    return paths[this.#last];
  }
}

/** One journey along an automation's paths, as straight legs. It stays where the last one ends. */
export class PathRun {
  /** Right, up and ahead, in the paths' units. */
  readonly point = new Float64Array(3);
  readonly #from = new Float64Array(3);
  readonly #to = new Float64Array(3);
  readonly #shift = new Float64Array(3);
  readonly #engine: Engine;
  readonly #record: AutomationSettings;
  readonly #order: PathOrder;
  #path!: Path;
  /** The point of the path that this leg ends on. */
  #index = 0;
  #pathsLeft: number;
  #start: number;
  #end: number;

  constructor(engine: Engine, record: AutomationSettings, order: PathOrder, frame: number) {
    this.#engine = engine;
    this.#record = record;
    this.#order = order;
    this.#pathsLeft = record.continuous ? (record.loops ? Infinity : record.paths.length) : 1;
    this.#start = this.#end = frame;
    this.#nextPath();
    this.#setOff(0);
  }

  /** Moves `point` on to a frame. */
  advance(frame: number): void {
    while (frame >= this.#end) {
      const { points } = this.#path;
      if (this.#index + 1 < points.length) {
        this.#setOff(this.#engine.frames(points[this.#index++][3]));
      } else if (this.#pathsLeft) {
        const rest = points[this.#index][3] + (this.#record.transition ?? 0);
        this.#nextPath();
        // At least a frame, so that a loop of paths that take no time cannot spin.
        this.#setOff(this.#engine.frames(rest) || 1);
      } else return this.point.set(this.#to);
    }
    const progress = Math.max(frame - this.#start, 0) / (this.#end - this.#start);
    for (let axis = 0; axis < 3; axis++) {
      this.point[axis] = this.#from[axis] + (this.#to[axis] - this.#from[axis]) * progress;
    }
  }

  #nextPath(): void {
    this.#path = this.#order.next(this.#record, this.#engine);
    this.#pathsLeft--;
    this.#index = 0;
    const { randomRange } = this.#path;
    for (let axis = 0; axis < 3; axis++) {
      this.#shift[axis] = randomRange ? randomRange[axis] * (2 * this.#engine.random() - 1) : 0;
    }
  }

  #setOff(frames: number): void {
    this.#from.set(this.#to);
    for (let axis = 0; axis < 3; axis++) {
      this.#to[axis] = this.#path.points[this.#index][axis] + this.#shift[axis];
    }
    this.#start = this.#end;
    this.#end += frames;
  }
}

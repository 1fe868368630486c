import { eitherWay, type Moment } from "./automation.ts";

/** How far gusts move the speed either way, in cents, at a variability of 1. @inferred */
const GUST_CENTS = 1200;
/** How many new gusts come in a second, at a gustiness of 1. @inferred */
const GUSTS_A_SECOND = 2;
/** The distance that wind of speed 0 covers in a second. It doubles with each octave. @inferred */
const MEDIUM_TRAVEL = 20;
/** How finely the air across the scene is remembered. */
const CELLS = 256;

/** The wind's speed, in cents, as it enters the scene and as it is carried across. */
export class Airflow {
  /** Set before `advance`. */
  meanSpeed = 0;
  variability = 0;
  gustiness = 0;
  /** Set before `sample`: the distance downwind of the entry. */
  depth = 0;
  /** What `sample` found there. */
  speed = 0;
  /** A ring of the speeds with which the air entered, a cell's width apart. */
  readonly #cells = new Float64Array(CELLS);
  readonly #cellWidth: number;
  /** The cells that have entered, and the part of the next. */
  #travelled = 0;
  #entering = NaN;
  readonly #random: () => number;
  #gustFrom = 0;
  #gustTo = 0;
  #gustPhase = 0;

  /** `width` is the greatest depth that will be asked for. */
  constructor(width: number, random: () => number) {
    this.#cellWidth = Math.max(width, 1) / (CELLS - 2);
    this.#random = random;
    this.#gustTo = eitherWay(random);
  }

  advance({ elapsed }: Moment): void {
    this.#gustPhase += elapsed * GUSTS_A_SECOND * this.gustiness;
    if (this.#gustPhase >= 1) {
      this.#gustPhase %= 1;
      this.#gustFrom = this.#gustTo;
      this.#gustTo = eitherWay(this.#random);
    }
    const eased = (1 - Math.cos(Math.PI * this.#gustPhase)) / 2;
    const gust = this.#gustFrom + (this.#gustTo - this.#gustFrom) * eased;
    const speed = this.meanSpeed + gust * this.variability * GUST_CENTS;
    if (Number.isNaN(this.#entering)) this.#cells.fill((this.#entering = speed));

    const from = this.#travelled;
    const to = from + (elapsed * MEDIUM_TRAVEL * 2 ** (speed / 1200)) / this.#cellWidth;
    for (let cell = Math.floor(from) + 1; cell <= to; cell++) {
      const share = (cell - from) / (to - from);
      this.#cells[cell % CELLS] = this.#entering + (speed - this.#entering) * share;
    }
    this.#travelled = to % CELLS;
    this.#entering = speed;
  }

  sample(): void {
    const front = this.#travelled + CELLS;
    const at = front - this.depth / this.#cellWidth;
    const cell = Math.floor(at);
    const isNewest = cell + 1 > front;
    const older = this.#cells[cell % CELLS];
    const newer = isNewest ? this.#entering : this.#cells[(cell + 1) % CELLS];
    const span = isNewest ? front - cell : 1;
    this.speed = span > 0 ? older + ((newer - older) * (at - cell)) / span : newer;
  }
}

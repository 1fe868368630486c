import type { Sampler } from "../../engine/index.ts";
import { MOST_PAGES, MOST_WINDOWS, PAGE_FRAMES, PAGE_STEP, PAGES } from "./layout.ts";
import { WINDOW_FRAMES, WINDOWS } from "./layout.ts";

/** One channel of media, cut into pages that overlap so that a slice reads from only one. */
interface Paged {
  /** Copying needs a view, and making one at each turn would allocate. */
  readonly views: Float32Array[];
  /** For each, how many pages had been copied in before it last was. */
  readonly turns: number[];
}

function paged(samples: Float32Array): Paged {
  const views = [];
  for (let at = 0; at < samples.length; at += PAGE_STEP) {
    views.push(samples.subarray(at, at + PAGE_FRAMES));
  }
  return { views, turns: views.map(() => -MOST_PAGES - 1) };
}

/** Remembers the page that a reader of one channel is in, to spare it the look-up. */
export interface Bookmark {
  readonly samples: Float32Array;
  /** The page's frames, where frame 0 would be if it went back so far, and its turn. */
  start: number;
  end: number;
  origin: number;
  turn: number;
}

/** Batches run each time that so many pages have come in. The oldest so many are not read from. */
const PAGES_BETWEEN_RUNS = 64;
const PAGES_IN_USE = MOST_PAGES - PAGES_BETWEEN_RUNS;

/**
 * Brings the media that is sounding into the loops' memory, a page at a time, in place of the oldest
 * page. That memory can never shrink, so media as a whole stays outside, where an unload frees it.
 */
export class MediaPages {
  readonly #numbers: Float32Array;
  readonly #media = new WeakMap<Float32Array, Paged>();
  readonly #runBatches: () => void;
  #turn = 0;
  #lastWindow = 0;

  /** An address that it has given out holds good until it has next called `runBatches`. */
  constructor(numbers: Float32Array, runBatches: () => void) {
    this.#numbers = numbers;
    this.#runBatches = runBatches;
  }

  /** Where `span` frames from `base` can be read, or 0 if they are too many. */
  addressOf(samples: Float32Array, base: number, span: number, mark?: Bookmark): number {
    const page = (base / PAGE_STEP) | 0;
    const start = page * PAGE_STEP;
    // What a sampler has gathered starts at 0, and is different each time.
    if (!base || base + span > start + PAGE_FRAMES) return this.#window(samples, base, span);
    let pages = this.#media.get(samples);
    if (!pages) this.#media.set(samples, (pages = paged(samples)));
    const isGone = this.#turn - pages.turns[page] > PAGES_IN_USE;
    if (isGone) pages.turns[page] = this.#turn++;
    const turn = pages.turns[page];
    const first = PAGES / 4 + (turn & (MOST_PAGES - 1)) * PAGE_FRAMES;
    if (isGone) {
      if (turn % PAGES_BETWEEN_RUNS === 0) this.#runBatches();
      this.#numbers.set(pages.views[page], first);
    }
    if (mark) {
      mark.start = start;
      mark.end = start + PAGE_FRAMES;
      mark.origin = first - start;
      mark.turn = turn;
    }
    return (first + base - start) * 4;
  }

  /** Whether a bookmark's page is still there. */
  holds(mark: Bookmark): boolean {
    return this.#turn - mark.turn <= PAGES_IN_USE;
  }

  /** As `addressOf`, for a bookmark's samples. */
  addressAt(mark: Bookmark, base: number, span: number): number {
    const holds = base >= mark.start && base + span <= mark.end && this.holds(mark);
    return holds ? (mark.origin + base) * 4 : this.addressOf(mark.samples, base, span, mark);
  }

  /** The same from a sampler's position, across the seams of its loop. Outside the media is silence. */
  addressAcross(sampler: Sampler, samples: Float32Array, position: number, span: number): number {
    const numbers = this.#numbers;
    const window = this.#takeWindow();
    const loopEnd = sampler.loopStart + sampler.loopFrames;
    for (let at = 0; at < span;) {
      let frame = sampler.frameAt(position + at);
      const end = frame < loopEnd ? Math.min(at + loopEnd - frame, span) : span;
      for (; at < end; at++, frame++) {
        numbers[window + at] = frame >= 0 && frame < samples.length ? samples[frame] : 0;
      }
    }
    return window * 4;
  }

  #window(samples: Float32Array, base: number, span: number): number {
    if (span > WINDOW_FRAMES) return 0;
    const window = this.#takeWindow();
    for (let at = 0; at < span; at++) this.#numbers[window + at] = samples[base + at];
    return window * 4;
  }

  /** The index of its first frame. */
  #takeWindow(): number {
    this.#lastWindow = (this.#lastWindow + 1) % MOST_WINDOWS;
    if (!this.#lastWindow) this.#runBatches();
    return WINDOWS / 4 + this.#lastWindow * WINDOW_FRAMES;
  }
}

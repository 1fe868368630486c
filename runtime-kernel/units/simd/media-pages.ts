import { MOST_PAGES, PAGE_FRAMES, PAGE_STEP, PAGES, WINDOW, WINDOW_FRAMES } from "./layout.ts";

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

/** Remembers the page that one voice's channel is in, to spare it the look-up. */
export class Bookmark {
  readonly samples: Float32Array;
  /** The page's frames, where frame 0 would be if it went back so far, and its turn. */
  start = 0;
  end = 0;
  origin = 0;
  turn = 0;

  constructor(samples: Float32Array) {
    this.samples = samples;
  }
}

/**
 * Brings the media that is sounding into the loops' memory, a page at a time, in place of the oldest
 * page. That memory can never shrink, so media as a whole stays outside, where an unload frees it.
 */
export class MediaPages {
  readonly #numbers: Float32Array;
  readonly #media = new WeakMap<Float32Array, Paged>();
  readonly #beforeWriting: () => void;
  #turn = 0;

  /** An address that it has given out holds good until it next calls `beforeWriting`. */
  constructor(numbers: Float32Array, beforeWriting: () => void) {
    this.#numbers = numbers;
    this.#beforeWriting = beforeWriting;
  }

  /** Where `span` frames from `base` can be read, or 0 if they are too many. */
  addressOf(samples: Float32Array, base: number, span: number, mark?: Bookmark): number {
    const page = (base / PAGE_STEP) | 0;
    const start = page * PAGE_STEP;
    // What a sampler has gathered starts at 0, and is different each time.
    if (!base || base + span > start + PAGE_FRAMES) return this.#window(samples, base, span);
    let pages = this.#media.get(samples);
    if (!pages) this.#media.set(samples, (pages = paged(samples)));
    const isGone = this.#turn - pages.turns[page] > MOST_PAGES;
    if (isGone) pages.turns[page] = this.#turn++;
    const turn = pages.turns[page];
    const first = PAGES / 4 + (turn & (MOST_PAGES - 1)) * PAGE_FRAMES;
    if (isGone) {
      this.#beforeWriting();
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

  /** The same for a bookmark's samples. */
  addressAt(mark: Bookmark, base: number, span: number): number {
    const holds =
      base >= mark.start && base + span <= mark.end && this.#turn - mark.turn <= MOST_PAGES;
    return holds ? (mark.origin + base) * 4 : this.addressOf(mark.samples, base, span, mark);
  }

  #window(samples: Float32Array, base: number, span: number): number {
    if (span > WINDOW_FRAMES) return 0;
    this.#beforeWriting();
    for (let at = 0; at < span; at++) this.#numbers[WINDOW / 4 + at] = samples[base + at];
    return WINDOW;
  }
}

import { MOST_PAGES, PAGE_FRAMES, PAGE_STEP, PAGES, WINDOW, WINDOW_FRAMES } from "./layout.ts";

/** One channel of media, cut into pages that overlap so that a slice reads from only one. */
export interface Paged {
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

/**
 * Brings the media that is sounding into the loops' memory, a page at a time, in place of the oldest
 * page. That memory can never shrink, so media as a whole stays outside, where an unload frees it.
 */
export class MediaPages {
  readonly #numbers: Float32Array;
  readonly #media = new WeakMap<Float32Array, Paged>();
  #turn = 0;

  constructor(numbers: Float32Array) {
    this.#numbers = numbers;
  }

  pagesOf(samples: Float32Array): Paged {
    let pages = this.#media.get(samples);
    if (!pages) this.#media.set(samples, (pages = paged(samples)));
    return pages;
  }

  /** Where `span` frames from `base` can be read until the next call, or 0 if they are too many. */
  addressOf(samples: Float32Array, base: number, span: number, known?: Paged): number {
    const within = base & (PAGE_STEP - 1);
    // What a sampler has gathered starts at 0, and is different each time.
    if (!base || within + span > PAGE_FRAMES) return this.#window(samples, base, span);
    const pages = known ?? this.pagesOf(samples);
    const page = (base / PAGE_STEP) | 0;
    const isGone = this.#turn - pages.turns[page] > MOST_PAGES;
    if (isGone) pages.turns[page] = this.#turn++;
    const first = PAGES / 4 + (pages.turns[page] & (MOST_PAGES - 1)) * PAGE_FRAMES;
    if (isGone) this.#numbers.set(pages.views[page], first);
    return (first + within) * 4;
  }

  #window(samples: Float32Array, base: number, span: number): number {
    if (span > WINDOW_FRAMES) return 0;
    for (let at = 0; at < span; at++) this.#numbers[WINDOW / 4 + at] = samples[base + at];
    return WINDOW;
  }
}

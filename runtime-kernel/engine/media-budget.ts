import type { Engine } from "./engine.ts";
import type { MediaRecord } from "./interface.ts";
import { BLOCK_FRAMES } from "./math.ts";

/** Nearly three minutes of stereo at 48 kHz. */
const DEFAULT_ON_DEMAND_BYTES = 64_000_000;
/** Media that has just come has yet to be played by whatever asked for it. */
const GRACE_SECONDS = 1;
/** Whole blocks, so that a check never splits one. */
const CHECK_FRAMES = 96 * BLOCK_FRAMES;

const bytesOf = ({ channels, frames }: MediaRecord): number =>
  channels * frames * Float32Array.BYTES_PER_ELEMENT;

/** The game has loaded it, so it stays until it is unloaded. */
export function isKept(media: MediaRecord): boolean {
  return !!(media as { kept?: boolean }).kept;
}

/** Evicts what was loaded on demand, least recently asked for first. */
class MediaBudget {
  /**
   * The game's own budget, for all media. The default leaves out what the game has loaded, or a
   * large level would have every other sound fetched again each time that it played.
   */
  totalBytes?: number;
  /** The frame at which each was last asked for. */
  readonly #lastUsed = new WeakMap<MediaRecord, number>();
  readonly #engine: Engine;
  #checking = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  noteUse(media: MediaRecord): void {
    this.#lastUsed.set(media, this.#engine.now);
  }

  /** Checks go on for as long as too much is held. */
  checkSoon(): void {
    if (this.#checking) return;
    const { scheduler, now } = this.#engine;
    this.#checking = true;
    scheduler.add(now - (now % BLOCK_FRAMES) + CHECK_FRAMES, () => this.#check());
  }

  #check(): void {
    const { media: store } = this.#engine;
    const { totalBytes } = this;
    let excess = -(totalBytes ?? DEFAULT_ON_DEMAND_BYTES);
    for (const media of store.decoded.keys()) {
      if (totalBytes !== undefined || !isKept(media)) excess += bytesOf(media);
    }
    this.#checking = false;
    if (excess <= 0) return;

    for (const media of this.#evictable()) {
      store.evict(media);
      excess -= bytesOf(media);
      if (excess <= 0) return;
    }
    this.checkSoon();
  }

  #evictable(): MediaRecord[] {
    const engine = this.#engine;
    const { decoded, pinned } = engine.media;
    const playing = new Set(engine.voices.map(({ sampler }) => sampler?.shape));
    const usedAt = (media: MediaRecord): number => this.#lastUsed.get(media) ?? 0;
    const recently = engine.now - engine.frames(GRACE_SECONDS);
    return [...decoded.keys()]
      .filter((media) => !isKept(media) && !pinned.has(media) && !playing.has(media))
      .filter((media) => usedAt(media) <= recently)
      .sort((a, b) => usedAt(a) - usedAt(b));
  }
}

const createBudget = (engine: Engine): MediaBudget => new MediaBudget(engine);

export function budgetOf(engine: Engine): MediaBudget {
  return engine.use(createBudget);
}

import { numberOf, type Engine, type MediaRecord } from "../../engine/index.ts";
import { createStreamChunks, isKept } from "../sources/stream-chunks.ts";

/** Media that has just come has yet to be played by whatever asked for it. */
const GRACE_SECONDS = 1;
const CHECK_SECONDS = 0.25;

const bytesOf = ({ channels, frames }: MediaRecord): number =>
  channels * frames * Float32Array.BYTES_PER_ELEMENT;

/** Evicts what was loaded on demand, least recently asked for first. */
class Budget {
  bytes = Infinity;
  readonly #engine: Engine;
  readonly #lastUsed = new WeakMap<MediaRecord, number>();
  #held = 0;
  #nextCheck = 0;

  constructor(engine: Engine) {
    const { media } = engine;
    const request = media.request.bind(media);
    this.#engine = engine;
    media.request = (record, receive): void =>
      request(record, (channels) => {
        this.#lastUsed.set(record, engine.now);
        receive(channels);
      });
    engine.blockHooks.push(() => {
      if (engine.now >= this.#nextCheck) this.#check();
    });
  }

  readonly #count = (_: unknown, media: MediaRecord): void => void (this.#held += bytesOf(media));

  #check(): void {
    const engine = this.#engine;
    this.#nextCheck = engine.now + engine.frames(CHECK_SECONDS);
    this.#held = 0;
    engine.media.decoded.forEach(this.#count);
    if (this.#held <= this.bytes) return;

    for (const media of this.#evictable()) {
      if (this.#held <= this.bytes) return;
      this.#held -= bytesOf(media);
      engine.media.decoded.delete(media);
      engine.notify(["evicted", numberOf(media)]);
    }
  }

  #evictable(): MediaRecord[] {
    const engine = this.#engine;
    const { demands } = engine.use(createStreamChunks);
    const playing = new Set(engine.voices.map(({ sampler }) => sampler?.shape));
    const usedAt = (media: MediaRecord): number => this.#lastUsed.get(media) ?? -1e15;
    const recently = engine.now - engine.frames(GRACE_SECONDS);
    return [...engine.media.decoded.keys()]
      .filter((media) => !isKept(media) && !demands.has(media) && !playing.has(media))
      .filter((media) => usedAt(media) <= recently)
      .sort((a, b) => usedAt(a) - usedAt(b));
  }
}

const createBudget = (engine: Engine): Budget => new Budget(engine);

/** JSON has turned Infinity into null. */
export function command(engine: Engine, bytes: number | null): void {
  engine.use(createBudget).bytes = bytes ?? Infinity;
}

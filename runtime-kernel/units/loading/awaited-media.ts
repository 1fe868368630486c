import { retryFrame, type Engine, type MediaRecord } from "../../engine/index.ts";

/** Media that something can go on without. After a failure it is asked for while it is missed. */
export class AwaitedMedia {
  samples?: { sampleRate: number; channels: Float32Array[] };
  readonly #engine: Engine;
  readonly #media: MediaRecord;
  #failures = 0;
  #retryAt = 0;

  constructor(engine: Engine, media: MediaRecord) {
    this.#engine = engine;
    this.#media = media;
    this.poll();
  }

  /** It has neither come nor failed. */
  get waiting(): boolean {
    return !this.samples && !this.#failures;
  }

  /** Says whether it is here, and asks for it if an attempt is due. */
  poll(): boolean {
    if (this.#engine.now >= this.#retryAt) {
      this.#retryAt = Infinity;
      this.#engine.media.request(this.#media, this.#receive, this.#failures > 0);
    }
    return !!this.samples;
  }

  readonly #receive = (channels?: Float32Array[]): void => {
    if (channels) this.samples = { sampleRate: this.#media.sampleRate, channels };
    else this.#retryAt = retryFrame(this.#engine, ++this.#failures);
  };
}

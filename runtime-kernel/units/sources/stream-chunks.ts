import { isKept, retryFrame, type Engine, type MediaRecord } from "../../engine/index.ts";

/** A prepared chunk that no voice takes up is let go after this long. */
const RESERVATION_SECONDS = 30;

interface Demand {
  /** The voices whose window it is in. */
  users: number;
  /** The frame up to which it is held for a voice that has yet to start. */
  reservedUntil: number;
  loading: boolean;
  failures: number;
  retryAt: number;
}

/** Asks for the chunks that streams want, tries failed ones again, and gives spent ones back. */
export class StreamChunks {
  readonly demands = new Map<MediaRecord, Demand>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({ beforeBlock: () => this.demands.forEach(this.#serve) });
  }

  use(chunk: MediaRecord): void {
    const demand = this.#demandFor(chunk);
    demand.users++;
    demand.reservedUntil = 0;
    this.#serve(demand, chunk);
  }

  leave(chunk: MediaRecord): void {
    const demand = this.demands.get(chunk)!;
    demand.users--;
    this.#serve(demand, chunk);
  }

  reserve(chunk: MediaRecord): void {
    const demand = this.#demandFor(chunk);
    demand.reservedUntil = this.#engine.now + this.#engine.frames(RESERVATION_SECONDS);
    this.#serve(demand, chunk);
  }

  /** How many times in a row it has failed to load. */
  failuresOf(chunk: MediaRecord): number {
    return this.demands.get(chunk)?.failures ?? 0;
  }

  #demandFor(chunk: MediaRecord): Demand {
    if (!this.demands.has(chunk)) {
      this.#engine.media.pinned.add(chunk);
      this.demands.set(chunk, {
        users: 0,
        reservedUntil: 0,
        loading: false,
        failures: 0,
        retryAt: 0,
      });
    }
    return this.demands.get(chunk)!;
  }

  readonly #serve = (demand: Demand, chunk: MediaRecord): void => {
    const { now, media } = this.#engine;
    if (demand.loading) return;
    if (!demand.users && now >= demand.reservedUntil) this.#giveBack(chunk);
    else if (!media.decoded.has(chunk) && now >= demand.retryAt) this.#request(demand, chunk);
  };

  #request(demand: Demand, chunk: MediaRecord): void {
    const engine = this.#engine;
    demand.loading = true;
    const receive = (channels?: Float32Array[]): void => {
      demand.loading = false;
      demand.failures = channels ? 0 : demand.failures + 1;
      demand.retryAt = channels ? 0 : retryFrame(engine, demand.failures);
    };
    engine.media.request(chunk, receive, demand.failures > 0);
  }

  /** The buffers are transferred, so that the audio thread's collector has nothing to do. */
  #giveBack(chunk: MediaRecord): void {
    const { media } = this.#engine;
    const channels = media.decoded.get(chunk);
    this.demands.delete(chunk);
    media.pinned.delete(chunk);
    if (!channels || isKept(chunk)) return;
    const buffers = channels.map(({ buffer }) => buffer as ArrayBuffer);
    media.evict(chunk, buffers);
  }
}

export const createStreamChunks = (engine: Engine): StreamChunks => new StreamChunks(engine);

import type { Engine } from "./engine.ts";
import type { MediaRecord } from "./interface.ts";
import { fromRest } from "./linking.ts";
import { budgetOf } from "./media-budget.ts";
import { dropIfLate, waitsForMedia } from "./media-waits.ts";

// What comes before this code does is counted with the next media to come.
const late = fromRest({ budgetOf });

/** Given the decoded channels, or nothing if the media could not be loaded. */
export type MediaReceiver = (channels?: Float32Array[]) => void;

/** Decoded media, and who is waiting for the rest. */
export class MediaStore {
  readonly decoded = new Map<MediaRecord, Float32Array[]>();
  /** Chunks that a stream wants. It gives them back itself. */
  readonly pinned = new Set<MediaRecord>();
  readonly #waiting = new Map<MediaRecord, MediaReceiver[]>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  noteUse(media: MediaRecord): void {
    late.budgetOf?.(this.#engine).noteUse(media);
  }

  /**
   * Calls back at once if the media is here; otherwise asks the game thread for it. If that
   * fails, it is reported, unless the request only repeats one that failed.
   */
  request(media: MediaRecord, receive: MediaReceiver, isRetry = false): void {
    const channels = this.decoded.get(media);
    const waiting = this.#waiting.get(media);
    if (channels) {
      this.noteUse(media);
      receive(channels);
    } else if (waiting) waiting.push(receive);
    else {
      this.#waiting.set(media, [receive]);
      this.#engine.notify(["media", numberOf(media), isRetry]);
    }
  }

  deliver(media: MediaRecord, channels?: Float32Array[]): void {
    const receivers = this.#waiting.get(media) ?? [];
    const voices = channels && receivers.length ? this.#engine.voices.filter(waitsForMedia) : [];
    this.#waiting.delete(media);
    if (channels) {
      this.decoded.set(media, channels);
      this.noteUse(media);
      late.budgetOf?.(this.#engine).checkSoon();
    }
    for (const receive of receivers) receive(channels);
    for (const voice of voices) if (!waitsForMedia(voice)) dropIfLate(voice, media.file);
  }

  /** Lets go of media, and tells the game thread. `buffers` are transferred to it. */
  evict(media: MediaRecord, buffers: ArrayBuffer[] = []): void {
    this.decoded.delete(media);
    this.#engine.notify(["evicted", numberOf(media), buffers], buffers);
  }
}

/** The number by which the game thread knows a record. */
export function numberOf(record: object): number {
  return (record as { $record: number }).$record;
}

import type { Engine } from "./engine.ts";
import type { MediaRecord } from "./interface.ts";

/** Given the decoded channels, or nothing if the media could not be loaded. */
export type MediaReceiver = (channels?: Float32Array[]) => void;

/** Decoded media, and who is waiting for the rest. */
export class MediaStore {
  readonly decoded = new Map<MediaRecord, Float32Array[]>();
  readonly #waiting = new Map<MediaRecord, MediaReceiver[]>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Calls back at once if the media is here; otherwise asks the game thread for it. */
  request(media: MediaRecord, receive: MediaReceiver): void {
    const channels = this.decoded.get(media);
    const waiting = this.#waiting.get(media);
    if (channels) receive(channels);
    else if (waiting) waiting.push(receive);
    else {
      this.#waiting.set(media, [receive]);
      this.#engine.notify(["media", numberOf(media)]);
    }
  }

  deliver(media: MediaRecord, channels?: Float32Array[]): void {
    const engine = this.#engine;
    const waiting = this.#waiting.get(media) ?? [];
    this.#waiting.delete(media);
    if (channels) this.decoded.set(media, channels);
    // A one-shot that sounds long after its cause is worse than none.
    for (const voice of engine.voices) {
      const { sampler } = voice;
      const isWaiting = channels && sampler?.shape === media && sampler.waiting && !voice.ended;
      if (
        isWaiting &&
        !voice.continuous &&
        voice.lag > engine.frames(engine.options.maxLateSeconds ?? 1)
      ) {
        engine.report("WARN_MEDIA_LATE", `${media.file} was late.`, voice);
        voice.stop(0, undefined, "refused");
      }
    }
    for (const receive of waiting) receive(channels);
  }
}

/** The number by which the game thread knows a record. */
export function numberOf(record: object): number {
  return (record as { $record: number }).$record;
}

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
    const waiting = this.#waiting.get(media) ?? [];
    this.#waiting.delete(media);
    if (channels) this.decoded.set(media, channels);
    if (channels) this.#dropLate(media);
    for (const receive of waiting) receive(channels);
  }

  /** A one-shot that sounds long after its cause is worse than none. */
  #dropLate(media: MediaRecord): void {
    const engine = this.#engine;
    const { maxLateSeconds = 1 } = engine.options as { maxLateSeconds?: number };
    for (const voice of engine.voices) {
      const isWaiting = voice.sampler?.shape === media && voice.sampler.waiting && !voice.ended;
      if (isWaiting && !voice.continuous && voice.lag > engine.frames(maxLateSeconds)) {
        engine.report("WARN_MEDIA_LATE", `${media.file} came too late: load() the event.`, voice);
        voice.stop(0, undefined, "refused");
      }
    }
  }
}

/** The number by which the game thread knows a record. */
export function numberOf(record: object): number {
  return (record as { $: number }).$;
}

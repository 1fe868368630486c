import type { ObtainedMedia } from "../../link/obtaining/obtain.ts";
import type { Linked, Media } from "../../link/records.ts";
import type { AudioDiagnostic } from "../diagnostics.ts";
import type { Session } from "../session.ts";
import { retrying } from "./retrying.ts";

/** Brings media to one session's engine, and knows what the engine holds. */
export class MediaLoader {
  /** Media that is on its way, or that the engine has. */
  readonly held = new Map<Media, Promise<void>>();
  /** The part of `held` that is on its way. */
  readonly pending = new Set<Media>();
  /** Media that stays until it is unloaded. */
  readonly kept = new Set<Media>();
  /** The events and banks that the game has loaded. */
  readonly loaded = new Set<Linked>();
  /** Aborted on disposal. */
  readonly lifetime: AbortSignal;
  readonly #session: Session;

  constructor(session: Session) {
    const mediaAt = (number: number): Media => session.linker.records[number] as Media;
    const controller = new AbortController();
    this.#session = session;
    this.lifetime = controller.signal;
    session.cleanUps.push(() => controller.abort());
    session.handlers.media = (number: number, isRetry: boolean) =>
      this.load(mediaAt(number), isRetry).catch(() => {});
    session.handlers.evicted = (number: number) => this.held.delete(mediaAt(number));
  }

  /**
   * Concurrent requests share one fetch, and a failed one is forgotten. The engine spaces out its
   * own retries, so each is one attempt, whose failure is no news.
   */
  load(media: ObtainedMedia, isRetry = false): Promise<void> {
    if (this.held.has(media)) return this.held.get(media)!;
    const session = this.#session;
    const obtain = (): Promise<Float32Array[]> =>
      media.obtain?.(session.transport, this.held) ?? session.transport.decode(media);
    // A file on disk gets one attempt.
    const once = isRetry || !session.transport.download;
    const loading = (once ? obtain() : retrying(obtain, this.lifetime)).then(
      (channels) => {
        this.pending.delete(media);
        session.send(["media", media], fitted(media, channels));
      },
      (error: AudioDiagnostic) => {
        this.pending.delete(media);
        this.held.delete(media);
        session.send(["media", media]);
        if (!isRetry) session.receive(["diagnostic", error.code, error.message]);
        throw error;
      },
    );
    this.pending.add(media);
    this.held.set(media, loading);
    return loading;
  }
}

/** Decoders can be a frame off, so lengths come from the record. */
function fitted({ channels, frames, skip = 0 }: Media, decoded: Float32Array[]): Float32Array[] {
  return Array.from({ length: channels }, (_, channel) => {
    const samples = new Float32Array(frames);
    samples.set((decoded[channel] ?? decoded[0]).subarray(skip, skip + frames));
    return samples;
  });
}

import type { Linked, Media } from "../../link/records.ts";
import type { AudioDiagnostic } from "../diagnostics.ts";
import type { Session } from "../session.ts";

/** Media that brings its own way of being fetched and decoded. That stays on the game thread. */
export interface ObtainedMedia extends Media {
  obtain?: (session: Session) => Promise<Float32Array[]>;
}

/** Brings media to one session's engine, and knows what the engine holds. */
export class MediaLoader {
  /** Media that is loading or loaded. */
  readonly held = new Map<Media, Promise<void>>();
  /** The events and banks that the game has loaded. */
  readonly loaded = new Set<Linked>();
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    session.handlers.media = (number: number) =>
      this.load(session.linker.records[number] as Media).catch(() => {});
  }

  /** Concurrent requests share one fetch, and a failed one is forgotten so that it can be retried. */
  load(media: ObtainedMedia): Promise<void> {
    const session = this.#session;
    if (!this.held.has(media)) {
      const loading = (media.obtain?.(session) ?? session.transport.decode(media)).then(
        (channels) => session.send(["media", media], fitted(media, channels)),
        (error: AudioDiagnostic) => {
          this.held.delete(media);
          session.send(["media", media]);
          session.receive(["diagnostic", error.code, error.message]);
          throw error;
        },
      );
      this.held.set(media, loading);
    }
    return this.held.get(media)!;
  }

  /** Loads the roots' media, marked so that the engine keeps it until it is unloaded. */
  keep(roots: readonly Linked[], whole?: boolean): Promise<void>[] {
    return this.neededBy(roots, whole).map((media) => {
      this.#session.send(["define", media, [["kept", true]]]);
      return this.load(media);
    });
  }

  /** The media that playing the roots needs to start or, if `whole`, to play to the end. */
  neededBy(roots: readonly Linked[], whole = false): Media[] {
    const { linker, options } = this.#session;
    const reached = [...linker.reach(roots, options.language, whole)];
    return reached.filter((record): record is Media => record.kind === "media");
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

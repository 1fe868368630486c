import type { Media } from "../records.ts";

/** One engine's way to files, as the host lends it to media that obtains itself. */
export interface MediaAccess {
  /** Fetches and decodes a file at its own rate. Rejects with a coded error that names it. */
  decode(media: Media, bytes?: Promise<ArrayBuffer>): Promise<Float32Array[]>;
  /** Where files come over a network: fetches one, for `decode` to take later. */
  download?(media: Media): Promise<ArrayBuffer>;
  /** With a bundler plug-in, streams get this from the game thread's late file. */
  readAhead?(stream: never, index: number): Obtain;
}

/** `held` is the media that the engine has, or that is on its way. */
export type Obtain = (
  access: MediaAccess,
  held: ReadonlyMap<Media, unknown>,
) => Promise<Float32Array[]>;

/** Media that brings its own way of being fetched and decoded. That stays on the game thread. */
export interface ObtainedMedia extends Media {
  obtain?: Obtain;
}

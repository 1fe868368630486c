import unit from "#unit/sources/stream";
import { readAhead } from "./obtaining/read-ahead.ts";
import type { Media, MediaShape, SourceLink } from "./records.ts";

export interface StreamedSettings extends MediaShape {
  readonly fileRate?: number;
  readonly header?: string;
  /** Files that decode alone, after any header, in order: each with the frames to keep, and to discard before them. */
  readonly files: readonly (readonly [file: string, frames: number, skip?: number])[];
}

export interface Streamed extends MediaShape {
  readonly kind: "streamed";
  readonly chunks: readonly Media[];
}

/** Long media, of which only a window ahead of each voice is held. */
export function streamed(settings: StreamedSettings): SourceLink & Streamed {
  const { files, fileRate, header, ...shape } = settings;
  const { sampleRate, channels } = shape;
  const chunks: Media[] = files.map(([file, frames, skip], index) => ({
    kind: "media",
    file,
    header,
    sampleRate,
    fileRate,
    channels,
    frames,
    skip,
    obtain: readAhead(() => record, index),
  }));
  const record: SourceLink & Streamed = {
    kind: "streamed",
    unit,
    preload: (_, whole) => (whole ? chunks : [chunks[0]]),
    chunks,
    ...shape,
  };
  return record;
}

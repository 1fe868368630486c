import type { ConvertedChunk } from "../../model/media.ts";

/** Compressed packets that can ship as they are. */
export interface PacketStream {
  /** The rate that its files must be labelled with, if the codec has only one. */
  fileRate?: number;
  /** A file that holds the frames from `start` up to `end`. */
  cut(start: number, end: number, fileRate: number): ConvertedChunk;
}

/** What a codec makes of a file's header. Its methods throw where the data is corrupt. */
export interface Source {
  codec: string;
  sampleRate: number;
  frames: number;
  /** In WAV channel order. */
  decode(): Promise<Float32Array[]>;
  /** Present where a stretch can be decoded alone. `end` may lie past the last frame. */
  decodeRange?(start: number, end: number): Float32Array[];
  /** Present for the codecs that browsers decode. */
  repack?(): Promise<PacketStream>;
}

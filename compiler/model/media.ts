import type { WarningCode } from "./diagnostics.ts";
import type { Id } from "./values.ts";

/** What Wwise worked out when it converted the media, in dB. */
export interface StoredGains {
  /** Brings the original to the authored loudness, where normalisation is on. */
  loudness?: number;
  /** Gives back the level that converting to fewer channels took. */
  downmix?: number;
}

/** What a media file's header says. */
export interface MediaShape {
  /** "vorbis", "opus", "pcm16", "pcm24", "float32", "imaAdpcm", "platinumAdpcm" and the like. */
  codec: string;
  channels: number;
  sampleRate: number;
  /** Played once. */
  frames: number;
  /** In frames; the end is exclusive. */
  loop: { start: number; end: number } | null;
  markers: { frame: number; label: string }[];
  gains?: StoredGains;
}

export interface Samples {
  sampleRate: number;
  /** One array a channel. */
  channels: Float32Array[];
}

export interface OpusOptions {
  /** Bits a second over all channels. By default it goes by their number. */
  bitrate?: number;
  /** Seconds into the media at which music starts or stops playing it. */
  cuts?: number[];
}

/** One mono or stereo file of media that keeps more than two channels. */
export interface MediaPart {
  /** The channels of the whole: 4, 6 or 8. */
  width: number;
  /** The first that it holds. */
  channel: number;
  channels: number;
}

export interface ConversionOptions {
  /** In place of the downmix to stereo. */
  part?: MediaPart;
  /** Re-encodes uncompressed media with loss, where that is smaller and its seams stay clean. */
  opus?: OpusOptions;
  /** Writes no Ogg, for browsers that cannot decode it: FLAC, or WAV where FLAC would clip. */
  flac?: boolean;
  /** Splits media into chunks of about this length. */
  chunkSeconds?: number;
}

/** A standard file that decodes alone, to `skip` frames to discard and then `frames` to keep. */
export interface ConvertedChunk {
  bytes: Uint8Array;
  extension: string;
  skip: number;
  frames: number;
}

/** Media as it ships: at most two channels. Frames, loop and markers count at `sampleRate`. */
export interface ConvertedMedia extends Omit<MediaShape, "codec"> {
  /** The rate that the files are labelled with, where browsers refuse the true one. */
  fileRate: number;
  chunks: ConvertedChunk[];
}

/** One whole piece of audio. Its bytes are read only when a method needs them. */
export interface Recording {
  shape: MediaShape;
  /** The speakers of 7.1 that it is for, by their channels there, if stereo cannot stand for them. */
  speakers?: number[];
  /** Plain data from which another thread can read the same recording, if there is any. */
  origin?: object;
  /** Changes exactly when the content does. */
  fingerprint(): string;
  /** At its own rate and channels, in WAV channel order. */
  decode(): Promise<Samples>;
  convert(options: ConversionOptions): Promise<ConvertedMedia>;
  /** Integrated loudness in LUFS; null for silence. */
  loudness(): Promise<number | null>;
}

export interface Media {
  id: Id;
  /** Absent for media that every language shares. */
  language?: string;
  /** The input file that holds it, relative to the input. */
  file: string;
  audio: Recording;
}

/** Media that was found and cannot be played, with the diagnostic code that says why. */
export interface UnusableMedia {
  id: Id;
  language?: string;
  code: WarningCode;
}

import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import type {
  ConversionOptions,
  ConvertedChunk,
  ConvertedMedia,
  MediaShape,
} from "../../model/media.ts";
import { type ChannelLayout, mixChannels, needsDownmix, stereoMatrix } from "./channels.ts";
import { encodeLossless } from "./encode.ts";
import { cleanOpus } from "./opus-choice.ts";
import { partMatrix } from "./parts.ts";
import { windowsOf, type SampleWindows } from "./sample-windows.ts";
import type { PacketStream, Source } from "./source.ts";

/** The label for media whose own rate some browser or format refuses. */
const STAND_IN_RATE = 48_000;

export async function convertMedia(
  source: Source,
  { sampleRate, frames, loop, markers }: MediaShape,
  layout: ChannelLayout,
  options: ConversionOptions,
): Promise<ConvertedMedia> {
  const matrix = matrixFor(layout, options);
  const shape = { channels: (matrix ?? layout).length, sampleRate, frames, loop, markers };
  const ranges = chunkRanges(frames, (options.chunkSeconds ?? Infinity) * sampleRate);
  const label = isPortableRate(sampleRate) ? sampleRate : STAND_IN_RATE;
  const fromPackets = ({ cut, fileRate = label }: PacketStream): ConvertedMedia => {
    return { ...shape, fileRate, chunks: ranges.map(([start, end]) => cut(start, end, fileRate)) };
  };
  if (source.repack && !matrix && !options.flac) return fromPackets(await source.repack());

  const windows = await shippedSamples(source, layout, matrix);
  const opus =
    options.opus && !options.flac && (await cleanOpus(windows, loop, ranges, options.opus));
  // Lossless wins if it is no larger, so it is encoded only until it has lost.
  let spare = opus ? opus.reduce((sum, { bytes }) => sum + bytes.length, 0) : Infinity;
  const chunks: ConvertedChunk[] = [];
  for (const [start, end] of ranges) {
    const chunk = await encodeLossless({ sampleRate: label, channels: windows.read(start, end) });
    spare -= chunk.bytes.length;
    if (opus && spare < 0) return { ...shape, fileRate: OPUS_RATE, chunks: opus };
    chunks.push(chunk);
  }
  return { ...shape, fileRate: label, chunks };
}

function matrixFor(layout: ChannelLayout, { part }: ConversionOptions): number[][] | undefined {
  if (part) return partMatrix(layout, part);
  return needsDownmix(layout) ? stereoMatrix(layout) : undefined;
}

/** What is to be encoded: at most two channels. */
async function shippedSamples(
  source: Source,
  layout: ChannelLayout,
  matrix?: number[][],
): Promise<SampleWindows> {
  const own = await windowsOf(source, layout.length);
  function read(start: number, end: number): Float32Array[] {
    const channels = own.read(start, end);
    if (matrix) return roundToBits(mixChannels(channels, matrix), 24);
    // More bits would double the download, to keep detail far below the codec's own noise.
    return source.repack ? roundToBits(channels, 16) : channels;
  }
  return { ...own, channelCount: (matrix ?? layout).length, read };
}

/** Web Audio promises 8 to 96 kHz, and FLAC counts rates above 65,535 Hz in tens. */
function isPortableRate(rate: number): boolean {
  return rate >= 8_000 && rate <= 96_000 && (rate <= 65_535 || rate % 10 === 0);
}

/** Media at a very low rate would otherwise become a file for every few samples. */
const MIN_CHUNK_FRAMES = 1_024;

/** Equal parts, so that there is no sliver at the end. They are the same whatever the codec. */
function chunkRanges(frames: number, chunkFrames: number): [start: number, end: number][] {
  const count = Math.max(1, Math.round(frames / Math.max(chunkFrames, MIN_CHUNK_FRAMES)));
  const edge = (index: number): number => Math.floor((index * frames) / count);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}

export function roundToBits(channels: Float32Array[], bits: number): Float32Array[] {
  const scale = 2 ** (bits - 1);
  return channels.map((samples) => samples.map((sample) => Math.round(sample * scale) / scale));
}

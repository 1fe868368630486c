import type Encoder from "opusscript";
import { OPUS_RATE } from "../../../runtime-kernel/codecs/packet-decoders.ts";
import { encoderInput, LEAD_FRAMES, type Seam } from "./opus-input.ts";
import { opusStream, timeOpusPackets } from "./opus-stream.ts";
import type { SampleWindows } from "./sample-windows.ts";
import type { PacketStream } from "./source.ts";

const PACKET_FRAMES = 960;
const ENCODER_DELAY = 312;
/** Half a packet, so that the first frame lies clear of the overlap between two. */
const PRE_SKIP = ENCODER_DELAY + LEAD_FRAMES;
/** A packet's errors reach this far past its own frames. */
const OVERLAP_FRAMES = 128;
/** After this many packets that lean on no earlier one, a decoder that began with them has caught up. */
const RESTART_PACKETS = 3;
/** A boosted packet is split into Opus's shortest, whose bass is coded most finely. */
const SEAM_PARTS = 8;
const CHANNEL_BITRATES = { lowest: 3_000, transformOnly: 24_000, highest: 256_000 };

/** Requests of `opus_encoder_ctl`. */
const SET_VBR = 4006;
const SET_PREDICTION_DISABLED = 4042;
const SET_FORCE_MODE = 11002;
const MODE_CELT_ONLY = 1002;

export interface OpusPlan {
  /** Bits for every 48,000 frames, over all channels. */
  bitrate: number;
  /** In order. */
  seams: Seam[];
  /** The frames at which chunks begin. */
  starts: number[];
}

function packetOf(frame: number): number {
  return Math.floor((frame + PRE_SKIP) / PACKET_FRAMES);
}

function boostedPackets(seams: Seam[]): Set<number> {
  const frames = seams.filter(({ boosted }) => boosted).map(({ frame }) => frame);
  return new Set(frames.flatMap((at) => [at - OVERLAP_FRAMES, at + OVERLAP_FRAMES]).map(packetOf));
}

function encodeInParts(encoder: Encoder, input: Buffer, parts: number): Buffer[] {
  const size = input.length / parts;
  return Array.from({ length: parts }, (_, part) =>
    encoder.encode(input.subarray(part * size, (part + 1) * size), PACKET_FRAMES / parts),
  );
}

/**
 * Opus has one rate. The samples are encoded as if they had it, and play at their own, so that
 * nothing is resampled and every length and loop point stays exact. They must lie within ±1.
 */
export async function encodeOpus(
  windows: SampleWindows,
  { bitrate, seams, starts }: OpusPlan,
): Promise<PacketStream> {
  const { default: OpusScript } = await import("opusscript");
  const { channelCount } = windows;
  const { lowest, transformOnly, highest } = CHANNEL_BITRATES;
  const channelBitrate = Math.min(Math.max(bitrate / channelCount, lowest), highest);
  const boosts = boostedPackets(seams);
  // The speech modes are better at low rates, but have no short packets, and cannot start afresh.
  const canRestart = channelBitrate >= transformOnly || boosts.size > 0 || starts.length > 1;
  const restarts = canRestart ? starts.map((frame) => packetOf(frame) - RESTART_PACKETS) : [];
  const afresh = new Set(
    restarts.flatMap((first) => Array.from({ length: RESTART_PACKETS }, (_, at) => first + at)),
  );
  const input = encoderInput(windows, seams, PACKET_FRAMES);
  const encoder = new OpusScript(OPUS_RATE, channelCount, OpusScript.Application.AUDIO);
  try {
    if (canRestart) encoder.encoderCTL(SET_FORCE_MODE, MODE_CELT_ONLY);
    const groups = Array.from({ length: packetOf(windows.frames - 1) + 1 }, (_, index) => {
      const isBoosted = boosts.has(index);
      encoder.setBitrate(Math.round((isBoosted ? highest : channelBitrate) * channelCount));
      // A variable rate would starve a short packet to pay for the long ones before it.
      encoder.encoderCTL(SET_VBR, Number(!isBoosted));
      // Prediction would bring the errors of plainer packets into a seam's.
      encoder.encoderCTL(SET_PREDICTION_DISABLED, Number(isBoosted || afresh.has(index)));
      return encodeInParts(encoder, input.next().value, isBoosted ? SEAM_PARTS : 1);
    });
    const packets = groups.flat();
    const entries = new Map(
      restarts.map((first, at) => [starts[at], Math.max(first, 0) * PACKET_FRAMES]),
    );
    return opusStream(timeOpusPackets(packets), channelCount, PRE_SKIP, entries);
  } finally {
    encoder.delete();
  }
}

import { tagAt, viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import type { Samples } from "../../model/media.ts";
import { roundToBits } from "./convert.ts";

const LARGEST_16_BIT = 1 - 2 ** -15;
const MONO = 3;
const MPEG_1 = 3;
const VBRI_OFFSET = 36;
/** By the flag that says they are there: the packet count, the size, a seek table, the quality. */
const XING_FIELD_BYTES = [4, 4, 100, 4];
/** Encoders differ on whether the header counts itself, and on who drops the decoder's delay. */
const SPARE_PACKETS = 2;

/** How long the Xing, Info or VBRI header says that the file is, at least. 0 if it has none. */
function leastFrames(bytes: Uint8Array): number {
  const [isMpeg1, isMono] = [((bytes[1] >> 3) & 3) === MPEG_1, bytes[3] >> 6 === MONO];
  const framesOf = (countAt: number): number =>
    countAt + 4 > bytes.length
      ? 0
      : (viewOf(bytes).getUint32(countAt) - SPARE_PACKETS) * (isMpeg1 ? 1152 : 576);
  if (tagAt(bytes, VBRI_OFFSET) === "VBRI") return framesOf(VBRI_OFFSET + 14);

  const xing = 4 + (isMpeg1 ? (isMono ? 17 : 32) : isMono ? 9 : 17);
  const flags = bytes[xing + 7];
  if (!["Xing", "Info"].includes(tagAt(bytes, xing)) || !(flags & 1)) return 0;
  // LAME's extension follows, with 12 bits each for the frames to drop at the start and the end.
  const lame = XING_FIELD_BYTES.reduce(
    (at, size, bit) => at + ((flags >> bit) & 1) * size,
    xing + 8,
  );
  const trims = (bytes[lame + 21] << 16) | (bytes[lame + 22] << 8) | bytes[lame + 23];
  return framesOf(xing + 8) - (trims >> 12) - (trims & 0xfff);
}

/** Browsers disagree on where an MP3 starts and ends, so it ships as the FLAC of its 16-bit decode. */
export async function decodeMp3(bytes: Uint8Array): Promise<Samples> {
  const { MPEGDecoder } = await import("mpg123-decoder");
  const decoder = new MPEGDecoder({ enableGapless: true });
  await decoder.ready;
  const { channelData, sampleRate, errors } = decoder.decode(bytes);
  decoder.free();
  if (errors.length > 0) throw new Error(errors[0].message);
  if (channelData[0].length < leastFrames(bytes)) throw new Error("it is cut short");
  // The decoder gives mono as two equal channels.
  const heard = channelData.slice(0, bytes[3] >> 6 === MONO ? 1 : 2);
  const clipped = heard.map((samples) =>
    samples.map((sample) => Math.min(Math.max(sample, -1), LARGEST_16_BIT)),
  );
  return { sampleRate, channels: roundToBits(clipped, 16) };
}

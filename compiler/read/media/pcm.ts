import { decodePcm } from "../../../runtime-kernel/codecs/wav.ts";
import type { WemHeader } from "./header.ts";
import type { Source } from "./source.ts";

const INTEGER_FORMAT = 1;

export function readPcm(header: WemHeader): Source {
  const { channels, bitsPerSample: bits, data, format } = header;
  if (header.chunks.has("irmd")) {
    throw new Error("it is a factory impulse response, whose samples Audiokinetic has scrambled");
  }
  if (![16, 24, 32].includes(bits) || header.blockBytes !== (channels * bits) / 8) {
    throw new Error(`its PCM has ${bits}-bit samples in ${header.blockBytes}-byte frames`);
  }
  // Wwise omits the extensible format's subtype, and its only 32-bit samples are floats.
  const subtype = format.length >= 40 ? format[24] : header.formatTag;
  const float = bits === 32 && subtype !== INTEGER_FORMAT;
  const { blockBytes } = header;
  const layout = { channelCount: channels, bits, float };
  return {
    codec: float ? "float32" : `pcm${bits}`,
    sampleRate: header.sampleRate,
    frames: Math.floor(data.length / blockBytes),
    decode: async () => decodePcm(data, layout),
    decodeRange: (start, end) =>
      decodePcm(data.subarray(start * blockBytes, end * blockBytes), layout),
  };
}

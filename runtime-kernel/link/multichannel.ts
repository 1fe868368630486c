import unit from "#unit/surround/wide-media";
import type { MediaAccess, ObtainedMedia } from "./obtaining/obtain.ts";
import type { Feature, Media, SourceLink } from "./records.ts";
import { filesOf } from "./with-fallback.ts";

/** Mono or stereo media, and the first of the channels that it holds. */
type Part = readonly [channel: number, source: SourceLink];

/**
 * Media of 4, 6 or 8 channels, from mono and stereo parts that are cut alike, since Chromium
 * misdecodes wider Vorbis. A channel that no part holds is silent. The first part has the markers.
 */
export function multichannel(channels: number, parts: readonly Part[]): SourceLink {
  const [[, first]] = parts;

  async function obtain(
    index: number,
    access: MediaAccess,
    held: ReadonlyMap<Media, unknown>,
  ): Promise<Float32Array[]> {
    const joined: Float32Array[] = Array(channels).fill(new Float32Array());
    const obtainPart = async ([channel, source]: Part): Promise<void> => {
      const own = filesOf(source);
      const media: ObtainedMedia = own[index];
      const heldParts = new Map(
        own.flatMap((part, at) => (held.has(files[at]) ? [[part, 0]] : [])),
      );
      const decoded = await (media.obtain?.(access, heldParts) ?? access.decode(media));
      for (let side = 0; side < media.channels; side++) {
        joined[channel + side] = (decoded[side] ?? decoded[0]).subarray(media.skip);
      }
    };
    await Promise.all(parts.map(obtainPart));
    return joined;
  }

  const files = filesOf(first).map((media, index): ObtainedMedia => ({
    ...media,
    channels,
    skip: 0,
    obtain: (access, held) => obtain(index, access, held),
  }));
  if (!("chunks" in first)) return files[0];
  const preload = (_: unknown, whole: boolean): Media[] => (whole ? files : [files[0]]);
  const stream = { ...first, channels, chunks: files, preload };
  return stream;
}

/** On the top bus of a title that has such media. It mixes that down for a narrower output. */
export function wideMedia(): Feature {
  return { kind: "wideMedia", unit };
}

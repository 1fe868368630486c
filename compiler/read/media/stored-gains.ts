import { viewOf } from "../../../runtime-kernel/codecs/bytes.ts";
import type { StoredGains } from "../../model/media.ts";
import type { WemHeader } from "./header.ts";

/** Far past what any loudness target asks of audio that is loud enough to be measured. */
const MOST_DECIBELS = 100;

/** The two linear gains that begin Wwise's analysis chunk. One that is no gain is left out. */
export function readStoredGains({ chunks }: Pick<WemHeader, "chunks">): StoredGains | undefined {
  const analysis = chunks.get("akd ");
  if (!analysis || analysis.length < 8) return undefined;
  const [loudness, downmix] = [0, 4].map((offset) => {
    const decibels = 20 * Math.log10(viewOf(analysis).getFloat32(offset, true));
    return Math.abs(decibels) <= MOST_DECIBELS ? decibels : undefined;
  });
  return { loudness, downmix };
}

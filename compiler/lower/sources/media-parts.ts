import {
  CENTRE,
  downmixGain,
  LFE,
  RIGHT,
  STANDARD_SPEAKERS,
} from "../../../runtime-kernel/link/speakers.ts";
import type { MediaPart } from "../../model/media.ts";

/**
 * How media for these speakers ships to an output of at most `most` channels: as the narrowest of
 * quad, 5.1 and 7.1 that holds it, in pairs and lone channels. Nothing if it would be stereo.
 */
export function partsOf(used: readonly number[], most: number): MediaPart[] | undefined {
  const holds = (count: number): boolean =>
    used.every((one) => STANDARD_SPEAKERS[count].includes(one));
  const width = Math.min([4, 6, 8].find(holds)!, most);
  const all = STANDARD_SPEAKERS[width];
  const isFed = (to: number): boolean => used.some((from) => downmixGain(from, to, all));
  const parts = all.flatMap((speaker, channel) => {
    const isAlone = speaker === CENTRE || speaker === LFE;
    const own = isAlone ? [speaker] : speaker & 1 ? [] : [speaker, speaker + 1];
    return own.some(isFed) ? [{ width, channel, channels: own.length }] : [];
  });
  return parts.some(({ channel }) => channel > RIGHT) ? parts : undefined;
}

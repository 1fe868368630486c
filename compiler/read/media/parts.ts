import { BACK_LEFT, downmixGain, RIGHT } from "../../../runtime-kernel/link/speakers.ts";
import { SIDE_LEFT, SIDE_RIGHT, SPEAKER_COUNT } from "../../../runtime-kernel/link/speakers.ts";
import { STANDARD_SPEAKERS } from "../../../runtime-kernel/link/speakers.ts";
import type { MediaPart } from "../../model/media.ts";
import { needsDownmix, type ChannelLayout } from "./channels.ts";

/** For each channel, its gain into each speaker of 7.1. A lone rear pair is the sides, as in Wwise. */
function feedsOf(layout: ChannelLayout): number[][] {
  const feeds = layout.map(({ feeds: own }) => own ?? []);
  const hasSides = feeds.some((gains) => gains[SIDE_LEFT] || gains[SIDE_RIGHT]);
  const moved = (gains: number[]): number[] => [
    ...gains.slice(0, BACK_LEFT),
    0,
    0,
    ...gains.slice(BACK_LEFT, SIDE_LEFT),
  ];
  return hasSides ? feeds : feeds.map(moved);
}

/** The speakers of 7.1 that media is for, if stereo cannot stand for them. */
export function speakersIn(layout: ChannelLayout): number[] | undefined {
  if (!needsDownmix(layout)) return undefined;
  const feeds = feedsOf(layout);
  const used = STANDARD_SPEAKERS[SPEAKER_COUNT].filter((speaker) =>
    feeds.some((gains) => gains[speaker]),
  );
  return used.some((speaker) => speaker > RIGHT) ? used : undefined;
}

/** For each channel of a part, the gain of each of the file's. */
export function partMatrix(
  layout: ChannelLayout,
  { width, channel, channels }: MediaPart,
): number[][] {
  const all = STANDARD_SPEAKERS[width];
  const feeds = feedsOf(layout);
  return all
    .slice(channel, channel + channels)
    .map((to) =>
      feeds.map((gains) =>
        gains.reduce((sum, gain, from) => sum + gain * downmixGain(from, to, all), 0),
      ),
    );
}

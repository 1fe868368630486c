import type { Clip, MusicSegment } from "../../model/music.ts";
import type { Id } from "../../model/values.ts";
import { cueTimes, tracksOf } from "./music.ts";
import type { Survey } from "./survey.ts";

/** Its trims, the cues at which segments join, and the point at which it repeats. */
function cutsOf(clip: Clip, segment: MusicSegment): number[] {
  const { playAt, beginTrim, endTrim, sourceDuration: length } = clip;
  const [start, end] = [beginTrim, length + endTrim];
  const cues = Object.values(cueTimes(segment)).map((time) => time - playAt);
  const times = [start, end, ...cues.filter((time) => time > start && time < end)];
  return [length, ...times.map((time) => time - Math.floor(time / length) * length)];
}

function cutsByMedia(survey: Survey): Map<Id, Set<number>> {
  const cuts = new Map<Id, Set<number>>();
  for (const segment of survey.title.nodes.values()) {
    if (segment.kind !== "musicSegment") continue;
    for (const clip of tracksOf(survey, segment).flatMap(({ clips }) => clips)) {
      if (clip.source?.kind !== "media" || clip.sourceDuration <= 0) continue;
      const { media } = clip.source;
      if (!cuts.has(media)) cuts.set(media, new Set());
      for (const time of cutsOf(clip, segment)) cuts.get(media)!.add(time);
    }
  }
  return cuts;
}

/** The times in a media, in order, at which music may join it to something else. */
export function musicCuts(survey: Survey, media: Id): number[] | undefined {
  const cuts = survey.memo("music cuts", () => cutsByMedia(survey)).get(media);
  return cuts && [...cuts].sort((a, b) => a - b);
}

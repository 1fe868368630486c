import type { MusicSegment, MusicTrack, Stinger } from "../../model/music.ts";
import type { Node } from "../../model/nodes.ts";
import type { Survey } from "./survey.ts";

export function cueTimes({ cues, duration }: MusicSegment): { entry: number; exit: number } {
  const entry = Math.max(cues[0]?.time ?? 0, 0);
  return { entry, exit: Math.max(cues.length > 1 ? cues.at(-1)!.time : duration, entry) };
}

export function tracksOf({ title }: Survey, { children }: MusicSegment): MusicTrack[] {
  return children.map((id) => title.nodes.get(id)).filter((node) => node?.kind === "musicTrack");
}

export function lookAheadOf(tracks: readonly MusicTrack[]): number {
  const streamed = tracks.filter(({ clips }) =>
    clips.some(({ source }) => source?.kind === "media" && source.streamed),
  );
  return Math.max(0, ...streamed.map(({ lookAhead }) => lookAhead));
}

/** For each trigger, the association of the nearest node that has one. */
export function stingersOf(survey: Survey, node: Node): Stinger[] {
  const all = survey.lineage(node).flatMap((at) => ("stingers" in at ? at.stingers : []));
  return all.filter(({ trigger }, index) => all.findIndex((s) => s.trigger === trigger) === index);
}

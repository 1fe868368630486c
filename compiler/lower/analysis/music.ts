import type { Meter, MusicSegment, MusicTrack, Stinger } from "../../model/music.ts";
import type { Node } from "../../model/nodes.ts";
import type { Survey } from "./survey.ts";

/** Wwise's own, for a segment whose ancestors are in no bank. */
const DEFAULT_METER: Meter = {
  tempo: 120,
  beatsPerBar: 4,
  beatValue: 4,
  gridPeriod: 1,
  gridOffset: 0,
};

export function meterOf(survey: Survey, node: Node): Meter {
  const meter = survey
    .lineage(node)
    .map((at) => "meter" in at && at.meter)
    .find(Boolean);
  const usable = meter && meter.tempo > 0 && meter.beatValue > 0 && meter.beatsPerBar > 0;
  return usable ? meter : DEFAULT_METER;
}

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

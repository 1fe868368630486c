import type { Clip, MusicTrack } from "../../../model/music.ts";
import type { Source } from "../../../model/nodes.ts";
import type { Id } from "../../../model/values.ts";
import type { Context } from "../context.ts";
import { choose, Malformed, type Cursor } from "../cursor.ts";
import { checkLimit, MAX_SUB_TRACKS } from "../limits.ts";
import { readPoints } from "../parts/curves.ts";
import { readNodeBase } from "../parts/node-base.ts";
import { readSource } from "../parts/source.ts";
import { readGroup, syncPoint } from "../parts/syncs.ts";
import { readMusicFade } from "../parts/transitions.ts";

const MODES = ["normal", "random", "sequence", "switch"] as const;
const AUTOMATIONS = ["volume", "lowPass", "highPass", "fadeIn", "fadeOut"] as const;

function readClip(cursor: Cursor, context: Context, sources: Map<Id, Source>): Clip {
  const subTrack = cursor.u32();
  const sourceId = cursor.u32();
  if (context.layout.has.cacheIds) cursor.skip(4);
  const event = context.layout.has.eventClips ? cursor.u32() : 0;
  const clip: Clip = {
    subTrack,
    playAt: cursor.f64() / 1000,
    beginTrim: cursor.f64() / 1000,
    endTrim: cursor.f64() / 1000,
    sourceDuration: cursor.f64() / 1000,
    automation: [],
  };
  const source = sources.get(sourceId);
  if (event !== 0) clip.event = event;
  else if (source) clip.source = source;
  else if (sourceId !== 0) context.ignore(`a clip of source ${sourceId}, which the track lacks`);
  return clip;
}

function readClipAutomation(cursor: Cursor, clips: Clip[]): void {
  const clip = clips[cursor.u32()];
  if (!clip) throw new Malformed("it automates a clip that it does not have");
  clip.automation.push({
    kind: choose(AUTOMATIONS, cursor.u32(), "kind of clip automation"),
    points: readPoints(cursor, cursor.u32()),
  });
}

function readSwitching(cursor: Cursor): NonNullable<MusicTrack["switching"]> {
  return {
    group: readGroup(cursor),
    defaultValue: cursor.u32(),
    values: cursor.ids(cursor.u32()),
    fadeOut: readMusicFade(cursor),
    exitAt: syncPoint(cursor.u32()),
    cueFilter: cursor.u32(),
    fadeIn: readMusicFade(cursor),
  };
}

export function readMusicTrack(cursor: Cursor, context: Context, id: Id): MusicTrack {
  const { trackFlagsAfterSources } = context.layout.has;
  const earlyFlags = trackFlagsAfterSources ? undefined : cursor.u8();
  const stored = cursor.list(cursor.u32(), () => readSource(cursor, context));
  const sources = new Map(stored.map((entry) => [entry.id, entry.source]));
  const flags = earlyFlags ?? cursor.u8();

  const clips = cursor.list(cursor.u32(), () => readClip(cursor, context, sources));
  const subTracks = clips.length > 0 ? cursor.u32() : 1;
  cursor.list(cursor.u32(), () => readClipAutomation(cursor, clips));
  const { base } = readNodeBase(cursor, context, id, flags);
  const mode = choose(MODES, cursor.u8(), "kind of track");
  return {
    kind: "musicTrack",
    ...base,
    mode,
    subTracks: checkLimit(subTracks, MAX_SUB_TRACKS, "sub-tracks"),
    clips,
    ...(mode === "switch" && { switching: readSwitching(cursor) }),
    lookAhead: cursor.milliseconds(),
  };
}

import type {
  Cue,
  MusicBase,
  MusicPlaylist,
  MusicSegment,
  MusicSwitch,
  PlaylistItem,
  Stinger,
} from "../../../model/music.ts";
import type { Id } from "../../../model/values.ts";
import { PLAYLIST_MODES } from "../codes/timing.ts";
import type { Context } from "../context.ts";
import { choose, type Cursor } from "../cursor.ts";
import { checkLimit, MAX_NESTING } from "../limits.ts";
import { readDecisionTree } from "../parts/decision-tree.ts";
import { readParentBase } from "../parts/node-base.ts";
import { syncPoint } from "../parts/syncs.ts";
import { readRules } from "../parts/transitions.ts";
import { readRandomised, readWeight } from "../parts/values.ts";

const NOT_A_GROUP = -1;

function readStinger(cursor: Cursor): Stinger {
  return {
    trigger: cursor.u32(),
    segment: cursor.u32(),
    playAt: syncPoint(cursor.u32()),
    cueFilter: cursor.u32(),
    dontRepeatFor: cursor.milliseconds(),
    allowsNextSegment: cursor.u32() > 0,
  };
}

function readMusicBase(cursor: Cursor, context: Context, id: Id): MusicBase {
  const base = readParentBase(cursor, context, id, cursor.u8());
  const meter = {
    gridPeriod: cursor.f64() / 1000,
    gridOffset: cursor.f64() / 1000,
    tempo: cursor.f32(),
    beatsPerBar: cursor.u8(),
    beatValue: cursor.u8(),
  };
  const hasOwnMeter = cursor.flag() || base.parent === undefined;
  const stingers = cursor.list(cursor.u32(), () => readStinger(cursor));
  return hasOwnMeter ? { ...base, meter, stingers } : { ...base, stingers };
}

function readCue(cursor: Cursor, { layout }: Context): Cue {
  const cue = { id: cursor.u32(), time: cursor.f64() / 1000 };
  const name = layout.has.terminatedText ? cursor.terminatedText() : cursor.text(cursor.u32());
  return name === "" ? cue : { ...cue, name };
}

export function readMusicSegment(cursor: Cursor, context: Context, id: Id): MusicSegment {
  return {
    kind: "musicSegment",
    ...readMusicBase(cursor, context, id),
    duration: cursor.f64() / 1000,
    cues: cursor.list(cursor.u32(), () => readCue(cursor, context)),
  };
}

function readPlaylistItem(cursor: Cursor, level: number): PlaylistItem {
  checkLimit(level, MAX_NESTING, "or more levels of playlist groups");
  const segment = cursor.u32();
  const id = cursor.u32();
  const itemCount = cursor.u32();
  const mode = cursor.i32();
  const loops = readRandomised(() => cursor.i16());
  const weight = readWeight(cursor);
  const avoidRepeats = cursor.u16();
  cursor.skip(1); // Whether any weights differ.
  return {
    id,
    ...(mode === NOT_A_GROUP
      ? { segment }
      : { mode: choose(PLAYLIST_MODES, mode, "playlist mode") }),
    loops,
    weight,
    avoidRepeats,
    shuffles: cursor.flag(),
    items: cursor.list(itemCount, () => readPlaylistItem(cursor, level + 1)),
  };
}

export function readMusicPlaylist(cursor: Cursor, context: Context, id: Id): MusicPlaylist {
  const playlist: MusicPlaylist = {
    kind: "musicPlaylist",
    ...readMusicBase(cursor, context, id),
    rules: readRules(cursor, context.layout),
  };
  if (cursor.u32() > 0) playlist.root = readPlaylistItem(cursor, 1);
  return playlist;
}

export function readMusicSwitch(cursor: Cursor, context: Context, id: Id): MusicSwitch {
  return {
    kind: "musicSwitch",
    ...readMusicBase(cursor, context, id),
    rules: readRules(cursor, context.layout),
    continuesAcrossChanges: cursor.flag(),
    tree: readDecisionTree(cursor),
  };
}

import type { MusicFade, TransitionRule } from "../../../model/music.ts";
import { choose, type Cursor } from "../cursor.ts";
import { curveShape } from "./curves.ts";
import { syncPoint } from "./syncs.ts";

const ANY = 0xffffffff;
const JUMPS = ["start", "item", "lastPlayed", "afterLastPlayed"] as const;
const ENTRIES = [
  "entryCue",
  "sameTime",
  "randomCue",
  "randomCustomCue",
  "lastExitPosition",
] as const;

export function readMusicFade(cursor: Cursor): MusicFade {
  return {
    time: cursor.milliseconds(),
    curve: curveShape(cursor.u32()),
    offset: cursor.milliseconds(),
  };
}

function readEnds(cursor: Cursor): TransitionRule["sources"] {
  return cursor.ids(cursor.u32()).map((id) => (id === ANY ? "any" : id === 0 ? "nothing" : id));
}

function readRule(cursor: Cursor): TransitionRule {
  const rule: TransitionRule = {
    sources: readEnds(cursor),
    destinations: readEnds(cursor),
    fadeOut: readMusicFade(cursor),
    exitAt: syncPoint(cursor.u32()),
    exitCueFilter: cursor.u32(),
    playsPostExit: cursor.flag(),
    fadeIn: readMusicFade(cursor),
    entryCueFilter: cursor.u32(),
    jumpItem: cursor.u32(),
    jumpTo: choose(JUMPS, cursor.u16(), "place to jump to"),
    syncTo: choose(ENTRIES, cursor.u16(), "place to enter"),
    playsPreEntry: cursor.flag(),
    matchesSourceCueName: cursor.flag(),
  };
  if (cursor.flag()) {
    rule.bridge = {
      segment: cursor.u32(),
      fadeIn: readMusicFade(cursor),
      fadeOut: readMusicFade(cursor),
      playsPreEntry: cursor.flag(),
      playsPostExit: cursor.flag(),
    };
  }
  return rule;
}

export function readRules(cursor: Cursor): TransitionRule[] {
  return cursor.list(cursor.u32(), () => readRule(cursor));
}

import type { MusicFade, TransitionRule } from "../../../model/music.ts";
import { choose, type Cursor } from "../cursor.ts";
import type { Layout } from "../layout.ts";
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

function readJump(cursor: Cursor, hasKinds: boolean): Pick<TransitionRule, "jumpItem" | "jumpTo"> {
  const jumpItem = cursor.u32();
  if (!hasKinds) return { jumpItem, jumpTo: jumpItem === 0 ? "start" : "item" };
  return { jumpItem, jumpTo: choose(JUMPS, cursor.u16(), "place to jump to") };
}

function readRule(cursor: Cursor, { has }: Layout): TransitionRule {
  const rule: TransitionRule = {
    sources: readEnds(cursor),
    destinations: readEnds(cursor),
    fadeOut: readMusicFade(cursor),
    exitAt: syncPoint(cursor.u32()),
    exitCueFilter: cursor.u32(),
    playsPostExit: cursor.flag(),
    fadeIn: readMusicFade(cursor),
    entryCueFilter: cursor.u32(),
    ...readJump(cursor, has.jumpKinds),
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

export function readRules(cursor: Cursor, layout: Layout): TransitionRule[] {
  return cursor.list(cursor.u32(), () => readRule(cursor, layout));
}

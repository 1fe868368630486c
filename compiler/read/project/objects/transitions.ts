import type { MusicFade, TransitionRule } from "../../../model/music.ts";
import { nameToId } from "../../../model/names.ts";
import type { Id } from "../../../model/values.ts";
import { CURVE_SHAPES, SYNC_POINTS } from "../../bank/codes/timing.ts";
import { GROUPINGS, type Authored } from "../document/authored.ts";

const JUMPS = ["start", "item", "lastPlayed", "afterLastPlayed"] as const;
const ENTRIES = [
  "entryCue",
  "sameTime",
  "randomCue",
  "randomCustomCue",
  "lastExitPosition",
] as const;

/** 0 is any cue. */
export function cueFilter(object: Authored, property: string): Id {
  const name = object.text(property);
  return name ? nameToId(name) : 0;
}

function readFade(rule: Authored, name: string): MusicFade {
  const fade = rule.reference(name) ?? rule.inner(`TransitionInfo/${name}/MusicFade`)[0];
  if (!fade || !rule.flag(`Enable${name}`)) return { time: 0, curve: "linear", offset: 0 };
  return {
    time: fade.number("FadeTime"),
    curve: fade.choice("FadeCurve", CURVE_SHAPES),
    offset: fade.number("FadeOffset"),
  };
}

/** A rule for a folder is one for all that it holds. */
function readEnds(rule: Authored, end: "Source" | "Destination"): TransitionRule["sources"] {
  const type = rule.choice(`${end}ContextType`, ["any", "nothing", "object"] as const);
  if (type !== "object") return [type];
  const object = rule.reference(`${end}ContextObject`);
  if (!object?.included) return [];
  return (GROUPINGS.includes(object.tag) ? object.children() : [object]).map(({ id }) => id);
}

export function bridgeOf(rule: Authored): Authored | undefined {
  if (!rule.flag("UseTransitionObject")) return undefined;
  const segment = rule.reference("TransitionObject", "TransitionInfo/TransitionObjectRef");
  return segment?.included ? segment : undefined;
}

function readRule(rule: Authored): TransitionRule {
  const item = rule.reference("JumpToPlaylistItem", "TransitionInfo/JumpToPlaylistItemRef");
  const jumpTo = rule.choice("DestinationPlaylistJumpTo", JUMPS);
  const segment = bridgeOf(rule);
  return {
    sources: readEnds(rule, "Source"),
    destinations: readEnds(rule, "Destination"),
    exitAt: rule.choice("ExitSourceAt", SYNC_POINTS),
    exitCueFilter: cueFilter(rule, "ExitSourceCustomCueMatchName"),
    playsPostExit: rule.flag("PlaySourcePostExit"),
    fadeOut: readFade(rule, "SourceFadeOut"),
    syncTo: rule.choice("DestinationJumpPositionPreset", ENTRIES),
    entryCueFilter: cueFilter(rule, "JumpToCustomCueMatchName"),
    matchesSourceCueName: !rule.flag("JumpToCustomCueMatchMode"),
    // Before Wwise 2019.1, naming an item was the only choice.
    jumpTo: item && rule.text("DestinationPlaylistJumpTo") === "" ? "item" : jumpTo,
    jumpItem: item?.id ?? 0,
    playsPreEntry: rule.flag("PlayDestinationPreEntry"),
    fadeIn: readFade(rule, "DestinationFadeIn"),
    ...(segment && {
      bridge: {
        segment: segment.id,
        fadeIn: readFade(rule, "TransitionFadeIn"),
        fadeOut: readFade(rule, "TransitionFadeOut"),
        playsPreEntry: rule.flag("PlayTransitionPreEntry"),
        playsPostExit: rule.flag("PlayTransitionPostExit"),
      },
    }),
  };
}

export function rulesOf(node: Authored): Authored[] {
  const flatten = (rule: Authored): Authored[] =>
    rule.flag("IsFolder") ? rule.children().flatMap(flatten) : [rule];
  const root = node.reference("TransitionRoot");
  return (root ? [root] : node.inner("TransitionList/MusicTransition")).flatMap(flatten);
}

export function readRules(node: Authored): TransitionRule[] {
  return rulesOf(node)
    .map(readRule)
    .filter(({ sources, destinations }) => sources.length > 0 && destinations.length > 0);
}

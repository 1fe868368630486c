import type {
  MusicPlaylist,
  MusicSwitch,
  PlaylistItem,
  TransitionRule,
} from "../../../model/music.ts";
import { call, ifSet, listOf, randomised, unless, type Code, type Fields } from "../../code.ts";
import type { Lowering } from "../../lowering.ts";
import { lowerDecisionTree } from "../decision-tree.ts";
import { isPlayable, lowerFade, musicFields, timing } from "./fields.ts";

type Container = MusicPlaylist | MusicSwitch;

function edges(from: NonNullable<TransitionRule["bridge"]> | TransitionRule): Fields {
  return {
    fadeOut: lowerFade(from.fadeOut),
    fadeIn: lowerFade(from.fadeIn),
    skipsPostExit: ifSet(!from.playsPostExit),
    skipsPreEntry: ifSet(!from.playsPreEntry),
  };
}

function ends(list: TransitionRule["sources"]): Code {
  return list.includes("any") ? undefined : list.map((end) => (end === "nothing" ? 0 : end));
}

/** A playlist always goes from exit cue to entry cue, so its rules have none of these. */
function switchOptions(rule: TransitionRule): Fields {
  const exit = timing(rule.exitAt, rule.exitCueFilter);
  const entryCue = rule.matchesSourceCueName ? "source" : ifSet(rule.entryCueFilter);
  return {
    exit: exit.at === "exitCue" ? undefined : exit,
    syncTo: unless(rule.syncTo, "entryCue"),
    entryCue: rule.syncTo.startsWith("random") ? entryCue : undefined,
    jumpTo: rule.jumpTo === "item" ? ifSet(rule.jumpItem) : unless(rule.jumpTo, "start"),
  };
}

function lowerRules(lowering: Lowering, container: Container): Code {
  const rules = container.rules.map((rule): Fields => {
    const { bridge } = rule;
    const bridged = bridge && isPlayable(lowering, container, bridge.segment);
    return {
      sources: ends(rule.sources),
      destinations: ends(rule.destinations),
      ...(container.kind === "musicSwitch" && switchOptions(rule)),
      ...edges(rule),
      bridge: bridged ? { segment: lowering.node(bridge.segment), ...edges(bridge) } : undefined,
    };
  });
  // The first rule is most often what the kernel does with none.
  if (Object.values(rules[0] ?? {}).every((field) => field === undefined)) rules.shift();
  return listOf(rules);
}

/** An item with no segment anywhere under it is left out, so that every visit plays something. */
function lowerItem(lowering: Lowering, playlist: MusicPlaylist, item: PlaylistItem): Code {
  const { id, mode, segment = 0 } = item;
  const loops = item.loops.value ? randomised(item.loops, 1) : 0;
  if (!mode) {
    if (!isPlayable(lowering, playlist, segment)) return undefined;
    return { id, segment: lowering.node(segment), loops };
  }
  const kept = item.items
    .map((child) => ({ weight: child.weight, code: lowerItem(lowering, playlist, child) }))
    .filter(({ code }) => code);
  if (!kept.length) return undefined;
  const weights = kept.map(({ weight }) => weight);
  return {
    id,
    loops,
    step: ifSet(mode.endsWith("Step")),
    ...(mode.startsWith("random") && {
      random: true,
      weights: weights.some((weight) => weight !== weights[0]) ? weights : undefined,
      shuffle: ifSet(item.shuffles),
      avoidRepeats: ifSet(item.avoidRepeats),
    }),
    items: kept.map(({ code }) => code),
  };
}

export function lowerPlaylist(lowering: Lowering, playlist: MusicPlaylist): Code {
  return call("musicPlaylist", {
    ...musicFields(lowering, playlist),
    root: playlist.root && lowerItem(lowering, playlist, playlist.root),
    rules: lowerRules(lowering, playlist),
  });
}

export function lowerMusicSwitch(lowering: Lowering, container: MusicSwitch): Code {
  const kinds = ["musicSegment", "musicPlaylist", "musicSwitch"] as const;
  return call("musicSwitch", {
    ...musicFields(lowering, container),
    ...lowerDecisionTree(lowering, container.tree, (id) =>
      isPlayable(lowering, container, id, kinds) ? lowering.node(id) : undefined,
    ),
    rules: lowerRules(lowering, container),
    restarts: ifSet(!container.continuesAcrossChanges),
  });
}

import type {
  MusicPlaylist,
  MusicSwitch,
  PlaylistItem,
  TransitionRule,
} from "../../../model/music.ts";
import { call, constant, type Literal } from "../../code/call.ts";
import type { Call } from "../../code/expression.ts";
import type { Kernel } from "../../code/kernel.ts";
import { ifSet, listOf, loopsOf, unless } from "../../code/values.ts";
import { lowerCueFilter, lowerId } from "../../controls/ids.ts";
import type { Lowering } from "../../lowering.ts";
import { lowerDecisionTree } from "../decision-tree.ts";
import { isPlayable, lowerFade, musicFields, timing } from "./fields.ts";

type MusicContainer = MusicPlaylist | MusicSwitch;

function edges(from: NonNullable<TransitionRule["bridge"]> | TransitionRule): Kernel.Edges {
  return {
    fadeOut: lowerFade(from.fadeOut),
    fadeIn: lowerFade(from.fadeIn),
    skipsPostExit: ifSet(!from.playsPostExit),
    skipsPreEntry: ifSet(!from.playsPreEntry),
  };
}

function ends(
  lowering: Lowering,
  list: TransitionRule["sources"],
): Literal<Kernel.TransitionRule>["sources"] {
  if (list.includes("any")) return undefined;
  return list.map((end) =>
    typeof end === "number" ? lowerId(lowering, "node", end) : constant("noMusic"),
  );
}

/** A playlist always goes from exit cue to entry cue, so its rules have none of these. */
function switchOptions(lowering: Lowering, rule: TransitionRule): Literal<Kernel.TransitionRule> {
  const exit = timing(lowering, rule.exitAt, rule.exitCueFilter);
  const entryCue = rule.matchesSourceCueName
    ? "source"
    : lowerCueFilter(lowering, rule.entryCueFilter);
  return {
    exit: exit.at === "exitCue" ? undefined : exit,
    syncTo: unless(rule.syncTo, "entryCue"),
    entryCue: rule.syncTo.startsWith("random") ? entryCue : undefined,
    jumpTo: rule.jumpTo === "item" ? ifSet(rule.jumpItem) : unless(rule.jumpTo, "start"),
  };
}

function lowerRules(
  lowering: Lowering,
  container: MusicContainer,
): Literal<Kernel.TransitionRule>[] | undefined {
  const rules = container.rules.map((rule): Literal<Kernel.TransitionRule> => {
    const { bridge } = rule;
    const bridged = bridge && isPlayable(lowering, container, bridge.segment);
    return {
      sources: ends(lowering, rule.sources),
      destinations: ends(lowering, rule.destinations),
      ...(container.kind === "musicSwitch" && switchOptions(lowering, rule)),
      ...edges(rule),
      bridge: bridged ? { segment: lowering.node(bridge.segment), ...edges(bridge) } : undefined,
    };
  });
  // The first rule is most often what the kernel does with none.
  if (Object.values(rules[0] ?? {}).every((field) => field === undefined)) rules.shift();
  return listOf(rules);
}

/** An item with no segment anywhere under it is left out, so that every visit plays something. */
function lowerItem(
  lowering: Lowering,
  playlist: MusicPlaylist,
  item: PlaylistItem,
): Literal<Kernel.PlaylistItem> | undefined {
  const { id, mode, segment = 0 } = item;
  const loops = loopsOf(item.loops);
  if (!mode) {
    if (!isPlayable(lowering, playlist, segment)) return undefined;
    return { id, segment: lowering.node(segment), loops };
  }
  const kept = item.items.flatMap((child) => {
    const code = lowerItem(lowering, playlist, child);
    return code ? [{ weight: child.weight, code }] : [];
  });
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

export function lowerPlaylist(lowering: Lowering, playlist: MusicPlaylist): Call<Kernel.Node> {
  return call("musicPlaylist", {
    ...musicFields(lowering, playlist),
    root: playlist.root && lowerItem(lowering, playlist, playlist.root),
    rules: lowerRules(lowering, playlist),
  });
}

export function lowerMusicSwitch(lowering: Lowering, container: MusicSwitch): Call<Kernel.Node> {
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

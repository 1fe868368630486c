import type {
  Meter,
  MusicBase,
  MusicPlaylist,
  MusicSegment,
  MusicSwitch,
  PlaylistItem,
  Stinger,
} from "../../../model/music.ts";
import { nameToId } from "../../../model/names.ts";
import { PLAYLIST_MODES, SYNC_POINTS } from "../../bank/codes/timing.ts";
import type { Authored } from "../document/authored.ts";
import type { Reading } from "../reading.ts";
import { readParentBase } from "./containers.ts";
import { readDecisionTree } from "./decision-tree.ts";
import { cuesOf, spanOf } from "./timeline.ts";
import { cueFilter, readRules } from "./transitions.ts";

const CUSTOM_CUE = 2;

/** The grid presets that divide a whole note, by how many times. */
const DIVISIONS = {
  54: 1,
  55: 2,
  56: 4,
  57: 8,
  64: 16,
  67: 32,
  58: 3,
  59: 6,
  60: 12,
  65: 24,
  68: 48,
};
const DOTTED_DIVISIONS = { 61: 2, 62: 4, 63: 8, 66: 16, 69: 32 };
/** In whole notes. */
const NOTE_LENGTHS: Record<number, number> = Object.fromEntries([
  ...Object.entries(DIVISIONS).map(([preset, parts]) => [preset, 1 / parts]),
  ...Object.entries(DOTTED_DIVISIONS).map(([preset, parts]) => [preset, 1.5 / parts]),
]);

function readMeter(node: Authored): Meter {
  const tempo = node.number("Tempo");
  const beatsPerBar = node.number("TimeSignatureUpper");
  const beatValue = node.number("TimeSignatureLower");
  // The tempo counts quarter notes, whatever the beat is.
  const wholeNote = 240 / tempo;
  const bar = beatsPerBar / beatValue;
  const lengths = { ...NOTE_LENGTHS, 50: 4 * bar, 51: 2 * bar, 52: bar, 53: 1 / beatValue };
  const custom = node.number("GridOffsetCustom") / 1000 / wholeNote;
  return {
    tempo,
    beatsPerBar,
    beatValue,
    gridPeriod: node.choice("GridFrequencyPreset", { ...lengths, 0: 4 * bar }) * wholeNote,
    gridOffset: node.choice("GridOffsetPreset", { ...lengths, 0: 0, 1: custom }) * wholeNote,
  };
}

export function stingersOf(node: Authored): Authored[] {
  return node.list("Stingers", "StingerList/MusicStinger");
}

/** That of a stinger or a playlist's item. */
export function segmentOf(object: Authored): Authored | undefined {
  const segment = object.reference("Segment", "SegmentRef");
  return segment?.included ? segment : undefined;
}

function readStinger(stinger: Authored): Stinger[] {
  const trigger = stinger.reference("Trigger", "TriggerRef");
  if (!trigger?.included) return [];
  return [
    {
      trigger: trigger.id,
      segment: segmentOf(stinger)?.id ?? 0,
      playAt: stinger.choice("PlaySegmentAt", SYNC_POINTS),
      cueFilter: cueFilter(stinger, "CustomCueMatchName"),
      dontRepeatFor: stinger.number("DontPlayAgainTime"),
      allowsNextSegment: stinger.flag("NumSegmentAdvance"),
    },
  ];
}

function readMusicBase(reading: Reading, node: Authored): MusicBase {
  const hasMeter = !node.parent || node.flag("OverrideClockSettings");
  return {
    ...readParentBase(reading, node),
    ...(hasMeter && { meter: readMeter(node) }),
    stingers: stingersOf(node).flatMap(readStinger),
  };
}

export function readMusicSegment(reading: Reading, node: Authored): MusicSegment {
  const { start, end } = spanOf(node);
  return {
    kind: "musicSegment",
    ...readMusicBase(reading, node),
    duration: (end - start) / 1000,
    cues: cuesOf(node).map((cue) => ({
      id: cue.name ? nameToId(cue.name) : 0,
      time: (cue.number("TimeMs") - start) / 1000,
      ...(cue.number("CueType") === CUSTOM_CUE && cue.name && { name: cue.name }),
    })),
  };
}

function readPlaylistItem(item: Authored): PlaylistItem[] {
  const common = {
    id: item.id,
    loops: item.randomised("LoopCount"),
    weight: item.number("Weight"),
  };
  if (item.flag("PlaylistItemType")) {
    const segment = segmentOf(item)?.id;
    return segment ? [{ ...common, segment, avoidRepeats: 0, shuffles: false, items: [] }] : [];
  }
  return [
    {
      ...common,
      mode: item.choice("PlayMode", PLAYLIST_MODES),
      avoidRepeats: item.number("RandomAvoidRepeatingCount"),
      shuffles: !item.flag("NormalOrShuffle"),
      items: item.children().flatMap(readPlaylistItem),
    },
  ];
}

export function readMusicPlaylist(reading: Reading, node: Authored): MusicPlaylist {
  const root = node.reference("PlaylistRoot") ?? node.inner("Playlist/MusicPlaylistItem")[0];
  return {
    kind: "musicPlaylist",
    ...readMusicBase(reading, node),
    rules: readRules(node),
    ...(root && { root: readPlaylistItem(root)[0] }),
  };
}

export function readMusicSwitch(reading: Reading, node: Authored): MusicSwitch {
  return {
    kind: "musicSwitch",
    ...readMusicBase(reading, node),
    rules: readRules(node),
    continuesAcrossChanges: node.flag("ContinuePlay"),
    tree: readDecisionTree(node),
  };
}

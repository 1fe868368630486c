import type { Bank } from "../bank.ts";
import { type Bytes, f32, list, milliseconds, u16, u32, u8, zeroEnded } from "../bytes.ts";
import { idOf, type PlacedNode, type Project } from "../project.ts";
import type { Ref } from "../spec/common.ts";
import type {
  MusicBaseSpec,
  MusicSwitchSpec,
  PlaylistItemSpec,
  PlaylistSpec,
  RuleSpec,
  SegmentSpec,
} from "../spec/music.ts";
import { storedWeight } from "./containers.ts";
import { choice, syncPointId } from "./curves.ts";
import { decisionTree } from "./decision-tree.ts";
import { childList, nodeBase } from "./mixable.ts";
import { fade, musicFlags, placeClips, positions } from "./music-tracks.ts";
import { withRange } from "./properties.ts";

const ENTRY_CUE = 43573010;
const EXIT_CUE = 1539036744;
const JUMPS = ["start", "item", "lastPlayed", "afterLastPlayed"];
const ENTRIES = ["entryCue", "sameTime", "randomCue", "randomCustomCue", "lastExitPosition"];
const GROUP_MODES = ["sequenceContinuous", "sequenceStep", "randomContinuous", "randomStep"];

function musicBase(bank: Bank, node: PlacedNode, spec: MusicBaseSpec): Bytes {
  const {
    tempo = 120,
    beatsPerBar = 4,
    beatValue = 4,
    gridPeriod = 1,
    gridOffset = 0,
  } = spec.meter ?? {};
  return [
    musicFlags(node),
    nodeBase(bank, node),
    childList(node),
    positions(gridPeriod, gridOffset),
    f32(tempo),
    u8(beatsPerBar, beatValue, spec.meter !== undefined),
    list(u32, spec.stingers, (stinger) => [
      u32(bank.project.trigger(stinger.trigger), bank.project.node(stinger.segment)),
      u32(syncPointId(stinger.playAt ?? "immediate"), idOf(stinger.cueFilter)),
      u32(milliseconds(stinger.dontRepeatFor), stinger.allowsNextSegment ?? true),
    ]),
  ];
}

export function musicSegment(bank: Bank, node: PlacedNode, spec: SegmentSpec): Bytes {
  const clipEnds = node.children
    .flatMap((track) =>
      track.spec.kind === "musicTrack" ? placeClips(bank, track.name, track.spec) : [],
    )
    .map(({ times: [playAt, , endTrim, sourceDuration] }) => playAt + sourceDuration + endTrim);
  const duration = spec.duration ?? Math.max(spec.exit ?? 0, ...clipEnds);
  const custom = (spec.cues ?? []).toSorted((a, b) => a.time - b.time);
  const cues: { id: number; time: number; name?: string }[] = [
    { id: ENTRY_CUE, time: spec.entry ?? 0 },
    ...custom.map((cue) => ({ id: idOf(cue.name), ...cue })),
    { id: EXIT_CUE, time: spec.exit ?? duration },
  ];
  return [
    musicBase(bank, node, spec),
    positions(duration),
    list(u32, cues, ({ id, time, name = "" }) => [u32(id), positions(time), zeroEnded(name)]),
  ];
}

function rule(project: Project, spec: RuleSpec): Bytes {
  const ends = (refs: Ref[] = ["any"]): Bytes =>
    list(u32, refs, (ref) => u32(ref === "any" ? -1 : ref === "nothing" ? 0 : project.node(ref)));
  const { bridge } = spec;
  return [
    ends(spec.sources),
    ends(spec.destinations),
    fade(spec.fadeOut),
    u32(syncPointId(spec.exitAt ?? "exitCue"), idOf(spec.exitCueFilter)),
    u8(spec.playsPostExit ?? true),
    fade(spec.fadeIn),
    u32(idOf(spec.entryCueFilter), idOf(spec.jumpItem)),
    u16(
      choice(JUMPS, spec.jumpTo ?? (spec.jumpItem ? "item" : "start")),
      choice(ENTRIES, spec.syncTo ?? "entryCue"),
    ),
    u8(spec.playsPreEntry ?? true, spec.matchesSourceCueName, bridge !== undefined),
    bridge
      ? [
          u32(project.node(bridge.segment)),
          fade(bridge.fadeIn),
          fade(bridge.fadeOut),
          u8(bridge.playsPreEntry ?? true, bridge.playsPostExit ?? true),
        ]
      : [],
  ];
}

function rules(project: Project, specs: RuleSpec[] = []): Bytes {
  return list(u32, [{}, ...specs], (spec) => rule(project, spec));
}

/** An item and all below it, depth first. */
function playlistItems(
  project: Project,
  defaultName: string,
  given: Ref | PlaylistItemSpec,
): Bytes[] {
  const item = typeof given === "object" ? given : { segment: given };
  const { name = defaultName, items = [] } = item;
  const isGroup = item.segment === undefined;
  return [
    [
      u32(project.node(item.segment), idOf(name), items.length),
      u32(isGroup ? choice(GROUP_MODES, item.mode ?? "sequenceContinuous") : -1),
      u16(...withRange(item.loops ?? 1)),
      u32(storedWeight(item.weight)),
      u16(item.avoidRepeats ?? (isGroup ? 1 : 0)),
      u8(isGroup, item.shuffles),
    ],
    ...items.flatMap((child, index) => playlistItems(project, `${name}_${index}`, child)),
  ];
}

export function musicPlaylist(bank: Bank, node: PlacedNode, spec: PlaylistSpec): Bytes {
  const root = { items: node.children.map(({ name }) => name), ...spec.root };
  const items = playlistItems(bank.project, `${node.name}_item`, root);
  return [musicBase(bank, node, spec), rules(bank.project, spec.rules), u32(items.length), items];
}

export function musicSwitch(bank: Bank, node: PlacedNode, spec: MusicSwitchSpec): Bytes {
  return [
    musicBase(bank, node, spec),
    rules(bank.project, spec.rules),
    u8(spec.continuesAcrossChanges ?? true),
    decisionTree(bank.project, spec),
  ];
}

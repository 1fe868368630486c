import { z } from "zod";
import { leafFields } from "../carbon/schema/routes.ts";
import {
  ENTRIES,
  GROUP_KINDS,
  JUMPS,
  PLAYLIST_MODES,
  SYNC_POINTS,
  TRACK_MODES,
  TREE_MODES,
} from "../codes.ts";
import { programs } from "./actions.ts";
import { source } from "./effects.ts";
import { clipFields } from "./midi.ts";
import { nodeFields } from "./mixing.ts";
import { release } from "./nodes.ts";
import {
  between,
  coded,
  curveShape,
  duration,
  flag,
  list,
  object,
  offset,
  percent,
  points,
  ref,
  table,
  unused,
  whole,
} from "./values.ts";

const syncPoint = coded(SYNC_POINTS);
const groupKind = coded(GROUP_KINDS).prefault("switch");
const count = whole(0, 65_535);
const cueFilterHash = ref.prefault(0).describe("A marker's name; 0 is any.");

const fadeFields = {
  transitionTime: duration.default(0),
  fadeCurve: curveShape,
  fadeOffset: offset.default(0),
};
const fade = object(fadeFields).prefault({});

const ends = z
  .array(z.union([whole(-(2 ** 31), 2 ** 32 - 1), z.string().min(1)]).transform(String))
  .prefault([-1])
  .describe("Nodes; -1 is any, and 0 is nothing.");

export const rule = object({
  srcIds: ends,
  dstIds: ends,
  src: object({
    ...fadeFields,
    syncType: syncPoint.prefault("exitCue"),
    cueFilterHash,
    playPostExit: flag.default(true),
  }).prefault({}),
  dst: object({
    ...fadeFields,
    cueFilterHash,
    jumpToId: ref.prefault(0),
    jumpToType: coded(JUMPS).prefault("start"),
    entryType: coded(ENTRIES).prefault("entryCue"),
    playPreEntry: flag.default(true),
    matchSourceCueName: flag.default(false),
  }).prefault({}),
  transitionSegment: object({
    segmentId: ref,
    fadeIn: fade,
    fadeOut: fade,
    playPreEntry: flag.default(true),
    playPostExit: flag.default(true),
  }).nullish(),
});

export const playlistItem = object({
  ...unused("usingWeight"),
  segmentId: ref.prefault(0),
  playlistItemId: ref.optional(),
  childCount: count
    .default(0)
    .describe("For a group: how many of the items that follow are its own."),
  rsType: z.union([z.literal(-1), coded(PLAYLIST_MODES)]).default(-1),
  loop: count.default(1).describe("0 is endless."),
  loopMin: whole(-32_768, 32_767).default(0),
  loopMax: whole(-32_768, 32_767).default(0),
  weight: z.number().min(0).default(50_000),
  avoidRepeatCount: count.default(0),
  shuffle: flag.default(false),
});

const parentFields = {
  ...nodeFields,
  ...clipFields,
  ...unused("bank"),
  children: list(ref),
  meter: object({
    tempo: between(1, 1000).default(120),
    beatsPerBar: whole(1, 255).default(4),
    beatValue: whole(1, 255).default(4),
    gridPeriod: duration.optional().describe("In milliseconds; one bar by default."),
    gridOffset: offset.default(0),
  }).optional(),
  meterOverride: flag.optional(),
  stingers: list(
    object({
      trigger: ref,
      segmentId: ref,
      syncType: syncPoint.prefault("nextBeat"),
      cueFilterHash,
      dontRepeatMs: duration.default(0),
      allowNextSegment: flag.default(true),
    }),
  ),
};

const clipCurve = points
  .optional()
  .describe("Over milliseconds from the trimmed start: dB, a filter's value, or a fade's gain.");

const musicNode = z.discriminatedUnion("type", [
  object({
    type: z.literal("music-track"),
    sources: list(
      object({
        ...unused("inMemoryMediaSize sourceBits"),
        pluginId: ref.prefault(0),
        streamType: whole(0, 2).default(0),
        sourceId: ref,
      }),
    ),
    clips: list(
      object({
        trackId: count.default(0),
        sourceId: ref.prefault(0).describe("A key of `media`."),
        eventId: ref.prefault(0),
        source: source.optional().describe("A generator, in place of media. It needs srcDuration."),
        automation: object({
          volume: clipCurve,
          lowPass: clipCurve,
          highPass: clipCurve,
          fadeIn: clipCurve,
          fadeOut: clipCurve,
        }).optional(),
        playAt: offset.default(0),
        beginTrimOffset: offset.default(0),
        endTrimOffset: offset.default(0),
        srcDuration: duration
          .optional()
          .describe("In milliseconds; the media's length by default."),
      }),
    ),
    subTrackCount: count.default(1),
    trackType: coded(TRACK_MODES).prefault("normal"),
    lookAheadTime: duration.default(0),
    release,
    switchParams: object({
      groupType: groupKind,
      groupId: ref,
      defaultSwitch: ref.prefault(0),
      assoc: list(ref),
      syncType: syncPoint.prefault("immediate"),
      cueFilterHash,
      fadeOut: fade,
      fadeIn: fade,
    }).nullish(),
    ...nodeFields,
    ...clipFields,
    ...leafFields,
    ...unused("bank"),
  }),
  object({
    type: z.literal("music-segment"),
    duration: duration.optional().describe("In milliseconds; to the end of its clips by default."),
    markers: list(object({ id: ref.optional(), position: offset, name: z.string().default("") })),
    ...parentFields,
  }),
  object({
    type: z.literal("music-playlist-container"),
    rules: list(rule),
    playlist: list(z.union([ref, playlistItem])),
    ...parentFields,
  }),
  object({
    type: z.literal("music-switch-container"),
    rules: list(rule),
    continuePlayback: flag.default(true),
    argumentGroups: z.array(object({ groupId: ref, groupType: groupKind })).max(32),
    mode: coded(TREE_MODES).prefault("bestMatch"),
    treeNodes: list(
      object({
        key: ref.prefault(0),
        audioNodeId: ref.prefault(0),
        childrenIdx: count.default(0),
        childrenCount: count.default(0),
        weight: count.default(50),
        probability: percent.default(100),
      }),
    ),
    cases: table(ref).describe(
      'In place of treeNodes: a node for each value, as "calm", "calm/day" or "*".',
    ),
    ...parentFields,
  }),
]);

export const music = object({
  ...unused("generator banks"),
  schemaVersion: z.literal(1).optional(),
  nodes: table(musicNode),
  eventTargets: table(z.array(ref)),
  eventStops: table(z.array(ref)),
  switchSetters: table(
    z.array(
      object({
        kind: z.enum(GROUP_KINDS),
        groupId: ref,
        targetId: ref,
        delayMs: duration.default(0),
      }),
    ),
  ),
  programs,
});

export type MusicJson = z.output<typeof musicNode>;
export type MusicOf<Type> = Extract<MusicJson, { type: `music-${Type & string}` }>;
export type RuleJson = z.output<typeof rule>;
export type FadeJson = z.output<typeof fade>;

import type { Clip, Cue, MusicTrack } from "../../model/music.ts";
import { nameToId } from "../../model/names.ts";
import type { NodeBase, Source } from "../../model/nodes.ts";
import { roleOf } from "../../model/plugins.ts";
import { MAX_SUB_TRACKS } from "../bank/limits.ts";
import { eventIdOf } from "./carbon/events.ts";
import { idOf, isNumeric } from "./ids.ts";
import type { Library } from "./library.ts";
import { midiSeconds } from "./midi.ts";
import { fadeOf } from "./music-parts.ts";
import { generator } from "./plugins.ts";
import type { JsonPath } from "./problems.ts";
import type { MusicJson, MusicOf } from "./schema/music.ts";

const MIDI_CODEC = 0x00100001;
/** The IDs that Wwise gives every segment's entry and exit cues. */
const [ENTRY_CUE, EXIT_CUE] = [43573010, 1539036744];

/** What a track lists as a source may be absent from the library's media. */
function sourceOf(library: Library, json: MusicOf<"track">, ref: string, path: JsonPath): Source {
  const listed = json.sources.find(({ sourceId }) => idOf(sourceId) === idOf(ref));
  if (library.title.midi?.has(idOf(ref))) return { kind: "midi", media: idOf(ref) };
  if (!listed) return { kind: "media", media: library.mediaId(ref, path), streamed: false };
  const [id, pluginType] = [idOf(ref), idOf(listed.pluginId)];
  if (pluginType === MIDI_CODEC) return { kind: "midi", media: id };
  if (roleOf(pluginType) === "source") return { kind: "plugin", plugin: id, pluginType };
  return { kind: "media", media: id, streamed: listed.streamType > 0 };
}

const CLIP_CURVES = ["volume", "lowPass", "highPass", "fadeIn", "fadeOut"] as const;

/** The model holds a volume as its gain less 1. */
function automationOf({ automation }: MusicOf<"track">["clips"][number]): Clip["automation"] {
  return CLIP_CURVES.flatMap((kind) => {
    const points = automation?.[kind]?.map(({ x, value, interpolation: shape }) => ({
      x: x / 1000,
      y: kind === "volume" ? 10 ** (value / 20) - 1 : value,
      shape,
    }));
    return points ? [{ kind, points }] : [];
  });
}

export function readTrack(
  library: Library,
  base: NodeBase,
  json: MusicOf<"track">,
  path: JsonPath,
  lineage: MusicJson[],
): MusicTrack {
  const { syncs, problems, title } = library;
  const clips = json.clips.map((clip, index): Clip => {
    const at = [...path, "clips", index];
    const event = isNumeric(clip.eventId) ? idOf(clip.eventId) : eventIdOf(library, clip.eventId);
    const listed =
      event || clip.sourceId === "0"
        ? undefined
        : sourceOf(library, json, clip.sourceId, [...at, "sourceId"]);
    const source = clip.source ? generator(library, clip.source, [...at, "source"]) : listed;
    if (clip.source && (listed ?? (event || clip.srcDuration === undefined))) {
      problems.error(
        "ERR_BAD_VALUE",
        at,
        "has a source, so needs srcDuration, and no sourceId or eventId.",
      );
    }
    const shape = title.media.get(idOf(clip.sourceId))?.[0].audio.shape;
    const sequence = title.midi?.get(idOf(clip.sourceId));
    const seconds = sequence
      ? midiSeconds(sequence, lineage)
      : shape && shape.frames / shape.sampleRate;
    return {
      subTrack: clip.trackId,
      ...(event ? { event } : { source }),
      playAt: clip.playAt / 1000,
      beginTrim: clip.beginTrimOffset / 1000,
      endTrim: clip.endTrimOffset / 1000,
      sourceDuration: clip.srcDuration === undefined ? (seconds ?? 0) : clip.srcDuration / 1000,
      automation: automationOf(clip),
    };
  });
  const subTracks = clips.reduce(
    (most, { subTrack }) => Math.max(most, subTrack + 1),
    Math.max(json.subTrackCount, 1),
  );
  if (subTracks > MAX_SUB_TRACKS)
    problems.error("ERR_OUT_OF_RANGE", path, `has over ${MAX_SUB_TRACKS} sub-tracks.`);
  const track: MusicTrack = {
    ...base,
    kind: "musicTrack",
    mode: json.trackType,
    subTracks,
    clips,
    release: json.release,
    // Schema 1 has the bits of a whole number, misread as a float.
    lookAhead:
      (json.lookAheadTime < 1e-38
        ? Math.round(json.lookAheadTime / 2 ** -149)
        : json.lookAheadTime) / 1000,
  };
  const { switchParams: given } = json;
  if (json.trackType !== "switch") return track;
  if (!given)
    return (
      problems.error("ERR_BAD_VALUE", path, "is a switch track, and needs switchParams.") ?? track
    );
  const group = syncs.group(given.groupType, given.groupId, "id");
  track.switching = {
    group,
    defaultValue: syncs.value(group, given.defaultSwitch, "id"),
    values: given.assoc.map((ref) => syncs.value(group, ref, "id")),
    exitAt: given.syncType,
    cueFilter: idOf(given.cueFilterHash),
    fadeOut: fadeOf(given.fadeOut),
    fadeIn: fadeOf(given.fadeIn),
  };
  return track;
}

export function endOf({ clips }: MusicTrack): number {
  return clips.reduce(
    (end, clip) => Math.max(end, clip.playAt + clip.sourceDuration + clip.endTrim),
    0,
  );
}

/** The earliest marker is the entry and the latest the exit. With fewer than two, the ends are. */
export function cuesOf({ markers }: MusicOf<"segment">, duration: number): Cue[] {
  const cues = markers
    .map(({ id, position, name }) => ({
      id: id ? idOf(id) : nameToId(name),
      time: position / 1000,
      name: name || undefined,
    }))
    .sort((left, right) => left.time - right.time);
  return cues.length > 1
    ? cues
    : [{ id: ENTRY_CUE, time: 0 }, ...cues, { id: EXIT_CUE, time: duration }];
}

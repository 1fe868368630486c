import type { MusicNode, MusicPlaylist, MusicSegment, PlaylistItem } from "../../model/music.ts";
import type { Id } from "../../model/values.ts";
import { cueTimes, lookAheadOf, stingersOf, tracksOf } from "../analysis/music.ts";
import type { Survey } from "../analysis/survey.ts";
import { noteTailOf } from "./notes.ts";
import { mostPasses, rangeOf } from "./ranges.ts";
import type { EventSeconds, Span } from "./span.ts";
import { withEffects } from "./tails.ts";

const SLOWEST_SPEED = 0.25;
const FASTEST_SPEED = 4;

function segmentsOf({ title }: Survey, ids: readonly (Id | undefined)[]): MusicSegment[] {
  return ids.map((id) => title.nodes.get(id ?? 0)).filter((node) => node?.kind === "musicSegment");
}

function slowestSpeed(survey: Survey, segment: MusicSegment): number {
  const speed = survey
    .lineage(segment)
    .map((node) => rangeOf(node, "playbackSpeed").min)
    .reduce((product, factor) => product * Math.max(factor, 0), 1);
  return Math.min(Math.max(speed, SLOWEST_SPEED), FASTEST_SPEED);
}

/** How long what a segment starts can outlast it: effects' tails, notes, and the events of its clips. */
function overhangOf(
  survey: Survey,
  segment: MusicSegment,
  speed: number,
  eventSeconds: EventSeconds,
  spanOf: (node: Id) => Span,
): number {
  const length = Math.max(segment.duration, cueTimes(segment).exit) / speed;
  const overhangs = tracksOf(survey, segment).flatMap((track) => [
    withEffects(survey, track, length) - length,
    noteTailOf(survey, track, spanOf),
    ...track.clips.map((clip) => {
      const event = survey.title.events.get(clip.event ?? 0);
      return event ? (eventSeconds(event) ?? Infinity) : 0;
    }),
  ]);
  return Math.max(0, ...overhangs);
}

function leavesOf({ segment, items }: PlaylistItem): (Id | undefined)[] {
  return [segment, ...items.flatMap(leavesOf)];
}

function activeSeconds(segment: MusicSegment): number {
  const { entry, exit } = cueTimes(segment);
  return exit - entry;
}

/** From the first entry cue to the last exit cue, with `join` more after each segment. */
function itemSeconds(survey: Survey, item: PlaylistItem, join: number): number {
  const lengths = item.mode
    ? item.items.map((child) => itemSeconds(survey, child, join))
    : segmentsOf(survey, [item.segment]).map((segment) => activeSeconds(segment) + join);
  const longest = Math.max(0, ...lengths);
  let pass = longest;
  if (item.mode === "sequenceContinuous") pass = lengths.reduce((sum, length) => sum + length, 0);
  if (item.mode === "randomContinuous") pass = longest * lengths.length;
  return pass && pass * mostPasses(item.loops);
}

function playlistOutline(survey: Survey, { root, rules }: MusicPlaylist): [MusicSegment[], number] {
  const bridges = segmentsOf(
    survey,
    rules.map(({ bridge }) => bridge?.segment),
  );
  const join = Math.max(0, ...bridges.map(activeSeconds));
  // The first segment waits for any fade that begins before it.
  const fadeLeads = rules.flatMap(({ fadeIn, bridge }) => [
    -fadeIn.offset,
    ...(bridge ? [-bridge.fadeIn.offset, bridge.fadeOut.time - bridge.fadeOut.offset] : []),
  ]);
  const seconds = Math.max(0, ...fadeLeads) + join + (root ? itemSeconds(survey, root, join) : 0);
  return [[...segmentsOf(survey, root ? leavesOf(root) : []), ...bridges], seconds];
}

/** An upper bound on how long a music node plays, in seconds; null when no end can be proved. */
export function musicDuration(
  survey: Survey,
  node: MusicNode,
  eventSeconds: EventSeconds,
  spanOf: (node: Id) => Span,
): number | null {
  if (node.kind === "musicSwitch") return null;
  if (node.kind === "musicTrack") return 0;
  const [segments, active] =
    node.kind === "musicSegment" ? [[node], activeSeconds(node)] : playlistOutline(survey, node);
  const stingerIds = [node, ...segments].flatMap((owner) =>
    stingersOf(survey, owner).map(({ segment }) => segment),
  );
  const stingers = segmentsOf(survey, stingerIds);
  const most = (list: MusicSegment[], of: (segment: MusicSegment) => number): number =>
    list.reduce((highest, segment) => Math.max(highest, of(segment)), 0);

  const speed = 1 / (most(segments, (segment) => 1 / slowestSpeed(survey, segment)) || 1);
  const music =
    most(segments, (segment) => cueTimes(segment).entry) +
    active +
    most(segments, (segment) => segment.duration - cueTimes(segment).exit) +
    // A stinger can be asked for at the very end.
    most(
      stingers,
      (stinger) =>
        Math.max(stinger.duration, cueTimes(stinger).exit) + lookAheadOf(tracksOf(survey, stinger)),
    );
  const seconds =
    music / speed +
    most([...segments, ...stingers], (segment) =>
      overhangOf(survey, segment, speed, eventSeconds, spanOf),
    );
  return Number.isFinite(seconds) ? seconds : null;
}

import type { MusicNode, MusicPlaylist, MusicSegment, PlaylistItem } from "../../model/music.ts";
import type { Id } from "../../model/values.ts";
import { durationOf } from "./events.ts";
import { mostPasses, rangeOf } from "./ranges.ts";
import { withEffects } from "./tails.ts";
import type { Lowering } from "../lowering.ts";
import { stingersOf } from "../nodes/music/fields.ts";
import { cueTimes, lookAheadOf, tracksOf } from "../nodes/music/segment.ts";

const SLOWEST_SPEED = 0.25;
const FASTEST_SPEED = 4;

function segmentsOf({ title }: Lowering, ids: readonly (Id | undefined)[]): MusicSegment[] {
  return ids.map((id) => title.nodes.get(id ?? 0)).filter((node) => node?.kind === "musicSegment");
}

function slowestSpeed(lowering: Lowering, segment: MusicSegment): number {
  const speed = lowering
    .lineage(segment)
    .map((node) => rangeOf(node, "playbackSpeed", node.properties.playbackSpeed ?? 1).min)
    .reduce((product, factor) => product * Math.max(factor, 0), 1);
  return Math.min(Math.max(speed, SLOWEST_SPEED), FASTEST_SPEED);
}

/** How long what a segment starts can outlast it: effects' tails, and the events of its clips. */
function overhangOf(lowering: Lowering, segment: MusicSegment, speed: number): number {
  const length = Math.max(segment.duration, cueTimes(segment).exit) / speed;
  const overhangs = tracksOf(lowering, segment).flatMap((track) => [
    withEffects(lowering, track, length) - length,
    ...track.clips.map((clip) => {
      const event = lowering.title.events.get(clip.event ?? 0);
      return event ? (durationOf(lowering, event) ?? Infinity) : 0;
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
function itemSeconds(lowering: Lowering, item: PlaylistItem, join: number): number {
  const lengths = item.mode
    ? item.items.map((child) => itemSeconds(lowering, child, join))
    : segmentsOf(lowering, [item.segment]).map((segment) => activeSeconds(segment) + join);
  const longest = Math.max(0, ...lengths);
  let pass = longest;
  if (item.mode === "sequenceContinuous") pass = lengths.reduce((sum, length) => sum + length, 0);
  if (item.mode === "randomContinuous") pass = longest * lengths.length;
  return pass && pass * mostPasses(item.loops);
}

function playlistOutline(
  lowering: Lowering,
  { root, rules }: MusicPlaylist,
): [MusicSegment[], number] {
  const bridges = segmentsOf(
    lowering,
    rules.map(({ bridge }) => bridge?.segment),
  );
  const join = Math.max(0, ...bridges.map(activeSeconds));
  // The first segment waits for any fade that begins before it.
  const fadeLeads = rules.flatMap(({ fadeIn, bridge }) => [
    -fadeIn.offset,
    ...(bridge ? [-bridge.fadeIn.offset, bridge.fadeOut.time - bridge.fadeOut.offset] : []),
  ]);
  const seconds = Math.max(0, ...fadeLeads) + join + (root ? itemSeconds(lowering, root, join) : 0);
  return [[...segmentsOf(lowering, root ? leavesOf(root) : []), ...bridges], seconds];
}

/** An upper bound on how long a music node plays, in seconds; null when no end can be proved. */
export function musicDuration(lowering: Lowering, node: MusicNode): number | null {
  if (node.kind === "musicSwitch") return null;
  if (node.kind === "musicTrack") return 0;
  const [segments, active] =
    node.kind === "musicSegment" ? [[node], activeSeconds(node)] : playlistOutline(lowering, node);
  const stingerIds = [node, ...segments].flatMap((owner) =>
    stingersOf(lowering, owner).map(({ segment }) => segment),
  );
  const stingers = segmentsOf(lowering, stingerIds);
  const most = (list: MusicSegment[], of: (segment: MusicSegment) => number): number =>
    list.reduce((highest, segment) => Math.max(highest, of(segment)), 0);

  const speed = 1 / (most(segments, (segment) => 1 / slowestSpeed(lowering, segment)) || 1);
  const music =
    most(segments, (segment) => cueTimes(segment).entry) +
    active +
    most(segments, (segment) => segment.duration - cueTimes(segment).exit) +
    // A stinger can be asked for at the very end.
    most(
      stingers,
      (stinger) =>
        Math.max(stinger.duration, cueTimes(stinger).exit) +
        lookAheadOf(tracksOf(lowering, stinger)),
    );
  const seconds =
    music / speed +
    most([...segments, ...stingers], (segment) => overhangOf(lowering, segment, speed));
  return Number.isFinite(seconds) ? seconds : null;
}

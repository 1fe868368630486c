import type { Engine } from "../../engine/index.ts";
import type { MusicEvents } from "../../link/music/reports.ts";
import type { Conductor } from "./conductor.ts";
import { TOLERANCE } from "./edges.ts";
import { contextTime, momentAt } from "./moment.ts";
import { musicOf } from "./music.ts";
import type { Part } from "./part.ts";
import { nextMultiple, nextSpan, type Span } from "./span.ts";
import type { Stamp } from "./stamp.ts";

type Type = keyof MusicEvents;
type Point = [time: number, type: Type, details?: object];

interface Subscription {
  readonly id: number;
  readonly event: number;
  readonly types: readonly Type[];
  /** Seconds. */
  readonly lead: number;
  /** For each segment: its place, and the time before which all has been reported. */
  readonly reported: WeakMap<Part, { origin: number; until: number }>;
  readonly synced: WeakMap<Part, number>;
}

/** The points of a span from `from` up to `to`, and the first beyond of each kind. */
function pointsOf(stamp: Stamp, { start, end }: Span, from: number, to: number): Point[] {
  const { conductor, node, entryTime, exitTime, item } = stamp;
  const { beat, bar, grid, gridOffset } = node.meter;
  const points: Point[] = [];
  if (item)
    points.push([start, "playlistChoice", { playlist: stamp.parent!.node.id, item: item.id }]);
  points.push([entryTime, "entry"]);
  const periodic = [
    ["bar", bar],
    ["beat", beat],
    ["grid", grid, gridOffset],
  ] as const;
  for (const [type, seconds, offset] of periodic) {
    const period = conductor.frames(seconds);
    if (period < 1) continue;
    let time = nextMultiple(entryTime + conductor.frames(offset), period, Math.max(from, start));
    for (; time < to + period + 1 && time < end; time += period) points.push([time, type]);
  }
  for (const { time, name } of node.cues ?? []) points.push([stamp.timeOf(time), "cue", { name }]);
  // What falls on the span's end belongs to the next, but for the exit cue.
  const inside = points.filter(([time]) => time >= start - TOLERANCE && time < end - TOLERANCE);
  if (exitTime <= end + TOLERANCE) inside.push([exitTime, "exit"]);
  return inside.filter(([time]) => time >= from).sort(([a], [b]) => a - b);
}

function report(conductor: Conductor, { id, types, lead, reported, synced }: Subscription): void {
  const { engine, root, now, speed } = conductor;
  const ahead = conductor.frames(lead) * speed;
  const since = now - speed;
  const send = (type: Type, details: object): void => {
    if (types.includes(type)) engine.notify([`music${id}`, type, details]);
  };

  let span: Span | undefined = root.spanAt(since);
  for (; span && conductor.due(span.start - ahead); span = nextSpan(root, span)) {
    const { owner, stamp, start } = span;
    for (let part: Part | undefined = owner; part && start >= since; part = part.parent) {
      if (!part.switchedTo || part.entry.sync !== start || synced.get(part) === start) continue;
      synced.set(part, start);
      const time = contextTime(conductor, start);
      send("syncPoint", stamp ? momentAt(stamp, start) : { time, music: root.node.id });
    }
    if (!stamp) continue;
    const last = reported.get(owner);
    let until = Math.max(last && last.origin === stamp.origin ? last.until : since, since);
    for (const [time, type, details] of pointsOf(stamp, span, until, now + ahead)) {
      if (!types.includes(type)) continue;
      if (!conductor.due(time - ahead)) break;
      send(type, { ...momentAt(stamp, time), ...details });
      until = time + 1e-3;
    }
    reported.set(owner, { origin: stamp.origin, until });
  }
}

function createSubscriptions(engine: Engine): Map<number, Subscription> {
  const subscriptions = new Map<number, Subscription>();
  musicOf(engine).riders.add("plans", (conductor) => {
    for (const subscription of subscriptions.values()) {
      if (subscription.event === conductor.playback.event.id) report(conductor, subscription);
    }
  });
  return subscriptions;
}

/** With no `types` it ends the subscription. */
export function command(engine: Engine, id: number, event: number, types?: Type[], lead = 0): void {
  const subscriptions = engine.use(createSubscriptions);
  const playing = engine.playingEvent(event);
  if (!types || !playing) return void subscriptions.delete(id);
  subscriptions.set(id, { id, event, types, lead, reported: new WeakMap(), synced: new WeakMap() });
  playing.cleanUps.push(() => subscriptions.delete(id));
  for (const conductor of musicOf(engine).conductors) conductor.wake();
}

import {
  BLOCK_FRAMES,
  type Engine,
  type Level,
  type Live,
  type SyncRecord,
} from "../../engine/index.ts";
import type { SyncPoint } from "../../link/music/shapes.ts";
import type { StateDelaysSettings } from "../../link/music/state-delays.ts";
import type { Conductor } from "./conductor.ts";
import { musicOf } from "./music.ts";
import { anchor, nextSpan, syncPointIn, type Span } from "./span.ts";
import type { Stamp } from "./stamp.ts";

interface Moment {
  readonly conductor: Conductor;
  readonly time: number;
  holds(): boolean;
}

interface Change {
  moment: Moment;
  /** The segment that was active when it was asked for. */
  readonly askedIn?: Stamp;
  readonly group: SyncRecord;
  apply(): void;
}

function pointsOf({ stamp }: Span, group: SyncRecord): readonly SyncPoint[] | undefined {
  return (stamp?.node.stateDelays as Live<StateDelaysSettings> | undefined)?.groups[group.id];
}

function momentIn(conductor: Conductor, span: Span, time: number): Moment {
  return { conductor, time, holds: anchor(conductor.root, span, time) };
}

function earliestIn(conductor: Conductor, span: Span, points: readonly SyncPoint[]): number {
  return Math.min(...points.map((at) => syncPointIn(span, { at }, conductor.now) ?? Infinity));
}

/** The search goes no further than this segment: at the latest, the change comes at its end. */
function inNextSegment(conductor: Conductor, span: Span, group: SyncRecord): Moment {
  const time = earliestIn(conductor, span, pointsOf(span, group) ?? ["immediate"]);
  return momentIn(conductor, span, Math.min(time, span.end));
}

/** When one instance wants a group to change; undefined if it is not registered to it. */
function momentFor(conductor: Conductor, group: SyncRecord): Moment | undefined {
  if (!conductor.started || conductor.playback.clock.isHalted || conductor.root.done)
    return undefined;
  const { active, root } = conductor;
  const points = pointsOf(active, group);
  if (!points) return undefined;
  const time = earliestIn(conductor, active, points);
  if (time < Infinity) return momentIn(conductor, active, time);
  return inNextSegment(conductor, nextSpan(root, active)!, group);
}

function frameOf({ conductor, time }: Moment): number {
  return conductor.frameAt(time);
}

function intercept(engine: Engine): void {
  const { conductors, riders } = musicOf(engine);
  /** By the group's key. A later request replaces the one that is waiting. */
  const changes = new Map<string, Change>();
  const watched = new WeakSet<Conductor>();
  const release = (change: Change): void => {
    changes.delete(change.group.key);
    change.apply();
  };

  /** Returns whether the change has to wait. */
  function setting(group: SyncRecord, value: number, level: Level): boolean {
    if (group.kind !== "stateGroup") return false;
    changes.delete(group.key);
    const moments = [...conductors].flatMap((conductor) => momentFor(conductor, group) ?? []);
    const [moment] = moments.sort((a, b) => frameOf(a) - frameOf(b));
    if (!moment || frameOf(moment) - engine.now <= BLOCK_FRAMES) return false;

    const { conductor } = moment;
    const apply = (): void => engine.applySync(group, value, level);
    changes.set(group.key, { moment, askedIn: conductor.active.stamp, group, apply });
    conductor.wake();
    if (watched.has(conductor)) return true;
    watched.add(conductor);
    // Music that has stopped or is paused would keep the rest of the game waiting.
    const releaseAll = (): void => {
      for (const change of changes.values())
        if (change.moment.conductor === conductor) release(change);
    };
    conductor.playback.cleanUps.push(releaseAll);
    conductor.pauseHooks.push(releaseAll);
    return true;
  }
  engine.observe({ setting });

  riders.add("states", (conductor) => {
    for (const change of changes.values()) {
      if (change.moment.conductor !== conductor) continue;
      if (!change.moment.holds()) {
        const { active, root } = conductor;
        const next = (active.stamp === change.askedIn && nextSpan(root, active)) || active;
        change.moment = inNextSegment(conductor, next, change.group);
      }
      if (!conductor.due(change.moment.time)) continue;
      release(change);
      conductor.root.follow();
    }
  });
}

export function install(engine: Engine): void {
  engine.use(intercept);
}

import { BLOCK_FRAMES, type Engine, type Live } from "../../engine/index.ts";
import type { Stinger, StingersSettings } from "../../link/music/stingers.ts";
import type { Cause } from "../../link/profiler/reports.ts";
import type { Conductor } from "./conductor.ts";
import { entryAt } from "./edges.ts";
import { musicOf } from "./music.ts";
import type { MusicRecord, SegmentRecord } from "./records.ts";
import { anchor, nextSpan, syncPointIn, type Span } from "./span.ts";
import { Stamp } from "./stamp.ts";
import { createTriggerListeners } from "./trigger.ts";

/** The latest stinger of one trigger, on one instance of music. */
interface Scheduled {
  readonly stinger: Live<Stinger>;
  readonly stamp: Stamp;
  /** The segment that was active when the trigger came. */
  readonly postedIn?: Stamp;
  /** It has been put in the next segment, which is as far as it goes. */
  readonly inNextSegment: boolean;
  holds(): boolean;
}

function stingerFor({ owner }: Span, trigger: number): Live<Stinger> | undefined {
  const stingers = (owner.node as MusicRecord).stingers as Live<StingersSettings> | undefined;
  return stingers?.list.find((stinger) => stinger.trigger === trigger);
}

class Stingers {
  readonly #conductor: Conductor;
  readonly #scheduled = new Map<number, Scheduled>();

  constructor(conductor: Conductor) {
    this.#conductor = conductor;
  }

  post(trigger: number): void {
    const conductor = this.#conductor;
    const last = this.#scheduled.get(trigger);
    const rest = last && last.stamp.entry.sync + conductor.frames(last.stinger.dontRepeatFor);
    if (conductor.root.done) return this.#drop(trigger, "music");
    if (conductor.now <= (rest ?? -1)) return this.#drop(trigger, "rest");
    const { active } = conductor;
    this.#schedule(trigger, active, conductor.now, active.stamp, false);
  }

  update(): void {
    const conductor = this.#conductor;
    for (const [trigger, scheduled] of Array.from(this.#scheduled)) {
      const { stamp, stinger, postedIn, inNextSegment } = scheduled;
      if (!stamp.pending) continue;
      const kickedOut = !scheduled.holds();
      if (!kickedOut && !conductor.due(stamp.entry.from)) continue;
      if (!kickedOut && stamp.ready()) {
        stamp.pending = false;
        continue;
      }
      this.#scheduled.delete(trigger);
      conductor.overlays.delete(stamp);
      const { active, now, engine, speed } = conductor;
      if (!kickedOut) {
        // Its media is late, so it takes the next sync point.
        const start = now + (BLOCK_FRAMES - (engine.now % BLOCK_FRAMES)) * speed;
        const span = conductor.root.spanAt(stamp.entry.sync);
        const movedOn = inNextSegment || span.stamp !== postedIn;
        if (!movedOn || stinger.allowsNextSegment)
          this.#schedule(trigger, span, start, postedIn, movedOn);
        else this.#drop(trigger, "syncPoint");
      } else {
        const next =
          stinger.allowsNextSegment &&
          !inNextSegment &&
          (active.stamp === postedIn ? nextSpan(conductor.root, active) : active);
        if (next) this.#schedule(trigger, next, now, postedIn, true);
        else this.#drop(trigger, "syncPoint");
      }
    }
  }

  #drop(trigger: number, lacks: Cause["lacks"]): void {
    const { engine, playback } = this.#conductor;
    const cause: Cause = { trigger, lacks };
    engine.explain(playback, cause);
  }

  #schedule(
    trigger: number,
    span: Span,
    start: number,
    postedIn: Stamp | undefined,
    inNextSegment: boolean,
  ): void {
    const conductor = this.#conductor;
    const stinger = stingerFor(span, trigger);
    const segment = stinger?.segment as SegmentRecord | undefined;
    if (!stinger || !segment) return this.#drop(trigger, "stinger");
    const lead = conductor.frames(segment.entry) + conductor.frames(segment.lookAhead);
    // Nothing has no meter, and an active segment is already past its entry cue.
    const possible = span.stamp
      ? stinger.at !== "entryCue" || inNextSegment
      : stinger.at === "immediate";
    const sync = possible ? syncPointIn(span, stinger, start + lead) : undefined;
    if (sync === undefined) {
      const next = stinger.allowsNextSegment && !inNextSegment && nextSpan(conductor.root, span);
      if (next) this.#schedule(trigger, next, start, postedIn, true);
      else this.#drop(trigger, "syncPoint");
      return;
    }
    const stamp = new Stamp(segment, conductor);
    stamp.place(entryAt(conductor, sync, segment));
    stamp.pending = true;
    conductor.overlays.add(stamp);
    const holds = anchor(conductor.root, span, sync);
    this.#scheduled.set(trigger, { stinger, stamp, postedIn, inNextSegment, holds });
    // Nothing of it may sound until `update` has found it ready.
    if (conductor.due(stamp.entry.from)) this.update();
  }
}

function listen(engine: Engine): void {
  const { conductors, riders } = musicOf(engine);
  const all = new WeakMap<Conductor, Stingers>();
  riders.add("plans", (conductor) => all.get(conductor)?.update());
  engine.use(createTriggerListeners).push((trigger, emitter) => {
    for (const conductor of conductors) {
      if (emitter && emitter !== conductor.playback.emitter) continue;
      if (!all.has(conductor)) all.set(conductor, new Stingers(conductor));
      conductor.request(() => all.get(conductor)!.post(trigger));
    }
  });
}

export function install(engine: Engine): void {
  engine.use(listen);
}

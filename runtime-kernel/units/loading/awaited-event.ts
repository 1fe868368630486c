// A post by name whose bank's code is on the way is the post of a stand-in, which this unit performs.
// It is a playing event from the start, so every call reaches it. When the real event comes, it
// performs in the place that it had among the other calls.
import type { ActionRecord, Engine, EventRecord, Level } from "../../engine/index.ts";
import type { PlayingEvent, SyncRecord, Unit, Values, Voice } from "../../engine/index.ts";
import { act as breakAction } from "../actions/break.ts";
import { act as pauseAction } from "../actions/pause.ts";
import { pausesOf } from "../actions/pauses.ts";
import { act as resumeAction } from "../actions/resume.ts";
import { act as seekAction } from "../actions/seek.ts";
import { act as stopAction } from "../actions/stop.ts";

/** These act on what is playing, so would miss what has yet to begin. */
const CONTROLS: unknown[] = [breakAction, pauseAction, resumeAction, seekAction, stopAction];

interface Wait {
  readonly event: PlayingEvent;
  readonly perform: () => void;
  /** On the event's own clock. */
  readonly since: number;
  /** The syncs as they were at the call. */
  readonly globalValues: Values;
  readonly emitterValues: Values;
  /** What was set between this call and the next that waits, by `placeOf`. */
  readonly setAfter: Set<string>;
  /** The controls that later events have performed. */
  readonly missed: [action: ActionRecord, source: PlayingEvent][];
}

const placeOf = ({ key }: SyncRecord, level: Level): string => `${level?.id} ${key}`;

/** The rule for late media: a one-shot that sounds long after its cause is worse than none. */
function refuseIfLate(voice: Voice, seconds: number): void {
  const { engine, sampler } = voice;
  const length = sampler ? sampler.length / sampler.shape.sampleRate : 0;
  if (voice.continuous || seconds <= Math.max(engine.options.maxLateSeconds ?? 1, length)) return;
  engine.report("WARN_MEDIA_LATE", "Its bank's code was late.", voice);
  voice.stop(0, undefined, "refused");
}

class AwaitedEvents {
  readonly #engine: Engine;
  /** By stand-in, once it is known: whether its event has come. */
  readonly #outcomes = new WeakMap<EventRecord, boolean>();
  /** In the order of the calls. */
  readonly #waits: Wait[] = [];
  /** By key, those that have changed while anything waited. */
  readonly #changed = new Map<string, SyncRecord>();
  #performing?: Wait;

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({
      setting: (sync, value, level) => this.#setting(sync, value, level),
      valueChanged: (sync) => void (this.#waits.length && this.#changed.set(sync.key, sync)),
      acting: (source, action) => {
        if (!this.#waits.length || !CONTROLS.includes(action.unit?.act)) return;
        for (const { missed } of this.#earlierWaits()) missed.push([action, source]);
      },
      admitting: (voice) => {
        const wait = this.#performing;
        if (wait) refuseIfLate(voice, (wait.event.clock.now - wait.since) / engine.sampleRate);
      },
    });
  }

  hold(event: PlayingEvent, perform: () => void): void {
    // The time of a timed post can come after its code.
    const outcome = this.#outcomes.get(event.record);
    if (outcome) return perform();
    if (outcome === false) return event.stop(0, undefined, "failed");

    const wait: Wait = {
      event,
      perform,
      since: event.clock.now,
      globalValues: new Map(this.#engine.values),
      emitterValues: new Map(event.emitter.values),
      setAfter: new Set(),
      missed: [],
    };
    this.#waits.push(wait);
    event.pending = true;
    event.setPlayer({ holdsOpen: () => event.pending && !event.stopping });
    event.cleanUps.push(() => this.#remove(wait));
  }

  settle(outcomes: [standIn: EventRecord, event: EventRecord | null][]): void {
    for (const [standIn, event] of outcomes)
      this.#outcomes.set(Object.assign(standIn, event), !!event);
    for (const wait of Array.from(this.#waits)) {
      const { event } = wait;
      const outcome = this.#outcomes.get(event.record);
      if (outcome === false) event.stop(0, undefined, "failed");
      else if (outcome && !event.ended) event.run(() => this.#begin(wait));
    }
  }

  #begin(wait: Wait): void {
    const engine = this.#engine;
    const { event } = wait;
    const own = new Set(event.values.keys());
    const events = [...engine.events];
    for (const sync of this.#changed.values()) if (!own.has(sync.key)) this.#recall(wait, sync);
    event.pending = false;
    this.#performing = wait;
    this.#among(events.slice(0, events.indexOf(event) + 1), wait.perform);
    this.#performing = undefined;

    const recalled = [...this.#changed.values()].filter(({ key }) => !own.has(key));
    this.#remove(wait);
    if (event.clock.isHalted) for (const task of event.tasks) pausesOf(engine).pauseTask(task);
    event.announce("begun");
    for (const sync of recalled) this.#catchUp(event, sync);
    this.#among([event], () => {
      for (const [action, source] of wait.missed) action.unit!.act(action as never, source);
    });
  }

  #recall(
    { event, emitterValues, globalValues }: Wait,
    { key, defaultValue = 0 }: SyncRecord,
  ): void {
    event.values.set(key, emitterValues.get(key) ?? globalValues.get(key) ?? defaultValue);
  }

  /** What follows a sync, as music does, now hears of the change that it began without. */
  #catchUp(event: PlayingEvent, sync: SyncRecord): void {
    const { engine, emitter, values } = event;
    const held = values.get(sync.key);
    values.delete(sync.key);
    if (held === engine.stored(sync, event)) return;
    emitter.version++;
    engine.announceStored(sync, emitter.values.has(sync.key) ? emitter : undefined);
  }

  /** A late action's value reaches the posts after its own, until a later call's replaces it. */
  #setting(sync: SyncRecord, value: number, level: Level): boolean {
    if (!this.#waits.length) return false;
    const place = placeOf(sync, level);
    const earlier = this.#earlierWaits();
    earlier.at(-1)?.setAfter.add(place);
    for (const wait of this.#waits.slice(earlier.length)) {
      if (!level) wait.globalValues.set(sync.key, value);
      else if (level === wait.event.emitter) wait.emitterValues.set(sync.key, value);
      this.#changed.set(sync.key, sync);
      if (wait === this.#performing) this.#recall(wait, sync);
      if (wait.setAfter.has(place)) return true;
    }
    return false;
  }

  /** Those whose calls came before whatever is being done. */
  #earlierWaits(): Wait[] {
    const waits = this.#waits;
    return this.#performing ? waits.slice(0, waits.indexOf(this.#performing)) : waits;
  }

  /** Does work whose actions find only these events playing. */
  #among(visible: PlayingEvent[], work: () => void): void {
    const { events } = this.#engine;
    const list = (some: PlayingEvent[]): void => {
      events.length = 0;
      for (const event of some) if (!event.ended) events.push(event);
    };
    const all = [...events];
    list(visible);
    this.#engine.guard(work, visible.at(-1));
    list(all);
  }

  #remove(wait: Wait): void {
    const waits = this.#waits;
    const index = waits.indexOf(wait);
    if (index < 0) return;
    for (const place of wait.setAfter) waits[index - 1]?.setAfter.add(place);
    waits.splice(index, 1);
    if (!waits.length) this.#changed.clear();
  }
}

const createAwaitedEvents = (engine: Engine): AwaitedEvents => new AwaitedEvents(engine);

/** `performer` is what a free function gave in place of the event's actions. */
export function perform(event: PlayingEvent, performer: [Unit, ...never[]] | null): void {
  event.engine.use(createAwaitedEvents).hold(event, () => {
    if (!performer) return event.perform(event.record);
    const [unit, ...values] = performer;
    unit.perform(event, ...values);
  });
}

export function command(engine: Engine, outcomes: [EventRecord, EventRecord | null][]): void {
  engine.use(createAwaitedEvents).settle(outcomes);
}

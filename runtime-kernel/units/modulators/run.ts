import type { Clock, Engine, Live, Playback, Subject } from "../../engine/index.ts";
import type { Sync } from "../../link/records.ts";
import type { ModulatorSettings } from "../../link/syncs/modulator.ts";

export type ModulatorRecord = Live<ModulatorSettings & Sync>;

/** One running copy of a modulator. Between updates its value is a function of the frame. */
export abstract class Run<Settings = object> {
  readonly engine: Engine;
  readonly record: ModulatorRecord & Live<Settings>;
  /** What it stops when it ends, if it stops playback. */
  readonly playbacks = new Set<Playback>();
  ended = false;
  /** Its value can change with time alone. */
  moving = true;
  /** Nothing can start it, so its curves are left out. */
  declare idle?: boolean;
  /** The seconds after which it repeats. */
  period = Infinity;
  /** The seconds at which it will end, as things stand. */
  protected end = Infinity;
  /** The seconds at which its settings were last read. */
  protected updated = 0;
  readonly #subject: Subject;
  readonly #clock?: Clock;
  readonly #start: number;
  #fresh = true;
  #alarm = Infinity;

  /** Its own RTPCs are read for `subject`, and it counts on `clock`. */
  constructor(record: ModulatorRecord, subject: Subject, clock?: Clock) {
    this.engine = subject.engine;
    this.record = record as ModulatorRecord & Live<Settings>;
    this.#subject = subject;
    this.#clock = clock;
    this.#start = this.#clock?.now ?? this.engine.now;
  }

  /** The value at a time since its start. */
  abstract at(seconds: number): number;

  /** Takes up the present settings, `seconds` after its start. */
  protected abstract configure(seconds: number): void;

  protected setting(property: keyof Settings & string): number {
    return this.engine.value(this.record, property, this.#subject);
  }

  /** Seconds since its start. */
  get elapsed(): number {
    const { now, sampleRate } = this.engine;
    return Math.max((this.#clock?.now ?? now) - this.#start, 0) / sampleRate;
  }

  /** Seconds until its end, as things stand. */
  get remaining(): number {
    return this.end - this.elapsed;
  }

  /** Only an envelope that a note-off starts has a trigger. */
  trigger?(): void;

  /** Only an envelope has a release. */
  release?(): void;

  update(): void {
    const { engine, elapsed } = this;
    if (this.ended) return;
    if (this.#fresh || this.record.modifiers) {
      this.#fresh = false;
      this.configure(elapsed);
      this.updated = elapsed;
    }
    const due = engine.now + engine.frames(this.end - elapsed);
    if (due < this.#alarm) engine.scheduler.add((this.#alarm = due), this.#wake);
  }

  /** A pause or an RTPC may have put the end off since the alarm was set. */
  readonly #wake = (): void => {
    if (this.ended || this.engine.now < this.#alarm) return;
    this.#alarm = Infinity;
    if (this.engine.frames(this.remaining)) return this.update();
    this.ended = true;
    this.moving = false;
    for (const playback of this.playbacks) playback.stop(0, undefined, "finished");
  };
}

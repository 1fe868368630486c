import type * as Link from "../link/records.ts";
import type { PlaySettings } from "../link/core.ts";
import type { UnitCode } from "../link/unit.ts";
import type { Bus } from "./bus.ts";
import type { Engine } from "./engine.ts";
import type { Listener } from "./listener.ts";
import type { Playback } from "./playback.ts";
import type { PlayingEvent } from "./playing-event.ts";
import type { Source } from "./plugin.ts";
import type { Voice } from "./voice.ts";

/** A record as the audio thread sees it: units are their exports and lazy references are resolved. */
export type Live<Value> = Value extends UnitCode
  ? Unit
  : Value extends () => infer Target
    ? Live<Target>
    : Value extends object
      ? {
          readonly [Key in keyof Value as Exclude<Key, "preload">]: Live<Value[Key]>;
        } extends infer Mapped
        ? Value extends readonly unknown[]
          ? { readonly [Index in keyof Value]: Live<Value[Index]> }
          : Mapped
        : never
      : Value;

export type NodeRecord = Live<Link.Node>;
export type SoundRecord = NodeRecord & Live<Link.SoundSettings>;
export type BusRecord = Live<Link.Bus>;
export type EventRecord = Live<Link.Event>;
export type MediaRecord = Live<Link.Media>;
export type SourceRecord = Live<Link.SourceLink>;
export type SyncRecord = Live<Link.Sync>;
export type ActionRecord = Live<Link.Action & Partial<PlaySettings>> & {
  readonly target?: Link.Target;
};

/** Anything with properties that modifiers and contributors can change. */
export interface Holder {
  readonly kind?: string;
  readonly id?: number;
  readonly parent?: Holder;
  readonly modifiers?: readonly Live<Link.Modifier>[];
  readonly features?: readonly Live<Link.Feature>[];
}

/** Game sync values at one level: a playing event's, an emitter's or the global ones. */
export type Values = Map<string, number>;

export interface Emitter {
  readonly id: number;
  readonly values: Values;
  /** Raise it after a change that this emitter's voices must follow. */
  version: number;
  /** x, y and z as the game gave them. Until it is set, the emitter is at the listener. */
  position?: Float64Array;
  /** Who hears the voices that start on it, if not the engine's own listener. */
  listener?: Listener;
}

/** Where a sync's value is set. Undefined is the global level. */
export type Level = Emitter | PlayingEvent | undefined;

/** What a property is worked out for: something playing, or a bus. */
export interface Subject {
  readonly engine: Engine;
  readonly emitter?: Emitter;
  readonly event?: PlayingEvent;
  /** Set it to have the properties worked out again before the next samples. */
  stale: boolean;
}

/** A voice's source. While `waiting` is true the voice is silent and has not begun. */
export interface VoiceSource extends Source {
  readonly waiting?: boolean;
  /** Lets frames go by unheard, more cheaply than by reading them. It returns what `read` would. */
  skip?(frames: number, speed: number): number;
  /** Goes back to the start, with its loops counted afresh. */
  rewind?(): void;
}

/** Adds to a property of any holder, as offsets stored under an ID do. */
export type Contributor = (holder: Holder, property: string, subject: Subject) => number;

/**
 * Every way that a unit attaches to the engine. A unit is a module that exports one or more of
 * these. Each takes first the record that pointed at the unit, whose exact type only that unit
 * knows. State that outlives a call belongs in `engine.use`, never in the module.
 */
export interface Unit {
  /** A node player: starts children of `playback`, which ends when they and its tasks have. */
  play(node: never, playback: Playback): void;
  /** An action, called once its delay has passed. */
  act(action: never, event: PlayingEvent): void;
  /** A modifier: returns the property's new value. */
  modify(modifier: never, value: number, subject: Subject, holder: Holder): number;
  /** A feature of a sound, of a scope above it or of a bus on its route. It may refuse the voice. */
  attach?(feature: never, voice: Voice, holder: Holder): void;
  /** A feature of a bus, when the engine first needs that bus. */
  attachToBus?(feature: never, bus: Bus): void;
  /** A sound's source. */
  open(source: never, voice: Voice, loops: number): VoiceSource;
  /** A sync whose value is computed, such as a modulator or a built-in parameter. */
  read?(sync: never, subject: Subject | undefined, engine: Engine): number;
  /** A sync whose changes are ramped or delayed; it calls `engine.store` itself. */
  set?(sync: never, value: number, level: Level, engine: Engine): void;
  /** Performs a post that a free function made, in place of its event's actions. */
  perform(event: PlayingEvent, ...values: never[]): void;
  /** A command from a free function on the game thread. */
  command(engine: Engine, ...values: never[]): void;
}

import type { NoteRules } from "./midi/rules.ts";
import type { UnitCode } from "./unit.ts";

/**
 * The records that both threads share. They are immutable, and cross as JSON, so they hold no
 * Infinity or NaN. An object with a `kind` keeps its identity on the way; any other is copied.
 */
export interface Linked {
  readonly kind: string;
  /**
   * What `load` follows from here, where that is less than all references. `whole` asks for
   * everything that playing could need. It stays on the game thread.
   */
  readonly preload?: (language: string | undefined, whole: boolean) => readonly Linked[];
}

/** A reference that the host resolves when it links, so that it can close a cycle. */
export type Lazy<Target> = Target | (() => Target);

/** A value, or a value with the lowest and highest offset that chance adds to it. */
export type Randomised = number | readonly [value: number, min: number, max: number];

export type CurveShape =
  | "log3"
  | "sine"
  | "log1"
  | "invertedS"
  | "linear"
  | "sCurve"
  | "exp1"
  | "reciprocalSine"
  | "exp3"
  | "constant";

/** Changes one property of the record that lists it. */
export interface Modifier {
  readonly unit: UnitCode;
  readonly property: string;
}

/** Attaches to each voice that plays under the record that lists it, or to that bus. */
export interface Feature extends Linked {
  readonly unit: UnitCode;
}

/** Levels are dB, pitch is cents, times are seconds and filters are 0 to 100. */
export interface Properties {
  readonly volume?: number;
  readonly pitch?: number;
  readonly lowPass?: number;
  readonly highPass?: number;
  readonly makeUpGain?: number;
  readonly modifiers?: readonly Modifier[];
  readonly features?: readonly Feature[];
}

/** What acts on the way from a sound or a bus to its output bus. */
export interface OutputProperties {
  readonly outputBusVolume?: number;
  readonly outputBusLowPass?: number;
  readonly outputBusHighPass?: number;
}

export interface ScopeSettings extends Properties {
  readonly id: number;
  readonly parent?: Scope;
}

/** What a container or actor-mixer passes down to the sounds under it. */
export interface Scope extends ScopeSettings {
  readonly kind: "node";
}

export interface NodeSettings extends ScopeSettings {
  readonly initialDelay?: number;
  /** Its own, or else those of the nearest node above that has any. */
  readonly midi?: NoteRules;
}

/** Something that can be played. A sound has no unit. */
export interface Node extends NodeSettings {
  readonly kind: "node";
  readonly unit?: UnitCode;
}

export interface MediaShape {
  readonly sampleRate: number;
  readonly channels: number;
  readonly frames: number;
  /** In frames; the end is exclusive. The whole media by default. */
  readonly loop?: readonly [start: number, end: number];
  readonly markers?: readonly (readonly [frame: number, label: string])[];
}

export interface MediaSettings extends MediaShape {
  /** Resolved against `mediaUrl`. */
  readonly file: string;
  /** A file whose bytes go before those of `file`: codec headers, which other media share. */
  readonly header?: string;
  /** The rate that the file is labelled with, where browsers refuse the true one. */
  readonly fileRate?: number;
  /** Decoded frames to discard before the first. */
  readonly skip?: number;
}

/** One file that decodes alone. */
export interface Media extends MediaSettings {
  readonly kind: "media";
}

/** What a sound plays: media, or a record whose unit makes the samples. */
export type SourceLink = Media | (Linked & { readonly unit: UnitCode });

/** What is heard only where there are more than two speakers. */
export interface SpeakerSettings {
  /** Without one, each channel goes to its own speaker. */
  readonly panner?: "balanceFade" | "steering";
  /** From -100 at the rear to 100 at the front. */
  readonly panY?: number;
  readonly centerPercent?: number;
  readonly modifiers?: readonly Modifier[];
}

export interface SoundSettings extends NodeSettings, OutputProperties {
  readonly source: SourceLink;
  readonly bus: Bus;
  readonly speakers?: SpeakerSettings;
  /** Times played, 1 by default; 0 is endless. */
  readonly loops?: Randomised;
  /** Seconds that a stop with no fade takes, where that is longer than the engine's own. */
  readonly release?: number;
}

export interface BusSettings extends Properties, OutputProperties {
  readonly id: number;
  readonly parent?: Bus;
  /** It is fed by sends, so what it puts out is heard beside the sounds themselves. */
  readonly aux?: boolean;
  readonly busVolume?: number;
  /** The most that it mixes in. Its parent's by default. */
  readonly channels?: number;
  readonly speakers?: SpeakerSettings;
}

/** A bus of the title's mixer, from `Buses`. */
export interface Bus extends BusSettings {
  readonly kind: "bus";
}

/** What an action matches: an ID, and not the record, so that it ships nothing. */
export interface Target {
  readonly node?: number;
  readonly bus?: number;
}

export interface ActionSettings {
  readonly delay?: Randomised;
  readonly fade?: Randomised;
  readonly curve?: CurveShape;
  /** 0 to 100. */
  readonly probability?: number;
}

/** Play has no unit. */
export interface Action extends ActionSettings {
  readonly unit?: UnitCode;
}

export interface EventSettings {
  readonly id: number;
  readonly name: string;
  readonly actions: readonly Action[];
  /** No end can be proved: it plays until it is stopped. */
  readonly endless?: boolean;
}

/** Something that the game can post, from `Events`. */
export interface Event extends EventSettings {
  readonly kind: "event";
}

/** The events of one bank, from `Banks`. */
export interface Bank {
  readonly kind: "bank";
  readonly events: readonly Linked[];
}

/** Something with a current value. */
export interface Sync extends Linked {
  readonly id: number;
  /** What its value is stored under. It outlives the record, which regeneration replaces. */
  readonly key: string;
  readonly defaultValue?: number;
  /** Takes over reading or setting the value. */
  readonly unit?: UnitCode;
}

/** A game parameter, from `Parameters`. */
export interface Parameter extends Sync {
  readonly kind: "parameter";
}

export interface SwitchGroup extends Sync {
  readonly kind: "switchGroup";
}

export interface StateGroup extends Sync {
  readonly kind: "stateGroup";
}

/** One value of a switch group, from `Switches`. */
export interface Switch {
  readonly kind: "switch";
  readonly group: SwitchGroup;
  readonly id: number;
}

/** One value of a state group, from `States`. */
export interface State {
  readonly kind: "state";
  readonly group: StateGroup;
  readonly id: number;
}

/** A request for a stinger, from `Triggers`. */
export interface Trigger {
  readonly kind: "trigger";
  readonly id: number;
}

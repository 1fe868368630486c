import type { Diagnostic } from "../../model/diagnostics.ts";
import type { Id } from "../../model/values.ts";
import type { Place } from "../analysis/survey.ts";
import type { Kernel } from "./kernel.ts";

/** The types that a constant can have, by the names that generated code gives them. */
export interface DeclaredTypes {
  Attenuation: Kernel.Attenuation;
  Bus: Kernel.Bus;
  Dialogue: Kernel.Dialogue<unknown>;
  EffectChain: Kernel.EffectChain;
  Event: Kernel.Event;
  ExternalSource: Kernel.ExternalSource;
  Feature: Kernel.Feature;
  Media: Kernel.Media;
  MidiSequence: Kernel.MidiSequence;
  MusicOption: Kernel.MusicOption;
  Node: Kernel.Node;
  NoteRules: Kernel.NoteRules;
  Parameter: Kernel.Parameter;
  Scope: Kernel.Scope;
  SourceLink: Kernel.SourceLink;
  StateGroup: Kernel.StateGroup;
  SwitchGroup: Kernel.SwitchGroup;
  Sync: Kernel.Sync;
  Trigger: Kernel.Trigger;
  number: number;
  string: string;
}

export type TypeName = keyof DeclaredTypes;

export interface DeclarationHead<Type extends TypeName = TypeName> {
  /** What it is, as a camelCase word or two: "sound", "bus", "chain". With `id`, unique. */
  role: string;
  id: number | string;
  type: Type;
  /** The text of the type's argument. */
  typeArgument?: string;
  /** What the constant's name is made from: its Wwise name, or the nearest thing to one. */
  name?: string;
  /** The Wwise object that it stands for. */
  place?: Place & { name?: string };
  /** Lines of its doc comment. */
  doc?: (string | undefined)[];
  /** It is printed as a function that returns its value. */
  factory?: boolean;
}

/** What later passes know of a constant, so that none has to read its code. */
export interface Meaning {
  /** It does something by itself: it is a source of sound, or an event with more than Plays. */
  performs?: boolean;
  /** The files of `media/` that it names. */
  files?: string[];
  /** Those of them that are codec headers. */
  headers?: string[];
  /** The others, in the order of playing: a list for each part of the channels, and for each fallback. */
  chunks?: string[][];
  /** Which of those lists are fallbacks. */
  fallbacks?: number[];
  /** The language of media that has one. */
  language?: string;
  /** The game syncs that it is or answers to. */
  controls?: { kind: "parameter" | "state" | "switch" | "trigger"; id: Id }[];
}

/** A sound or an action that is not performed; or an effect, curve or setting that is left out. */
export type Loss = "sound" | "effect";

export interface Problem {
  diagnostic: Diagnostic;
  /** What it costs the events that reach it, if anything. */
  loses?: Loss;
}

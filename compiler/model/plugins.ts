import type { Recording } from "./media.ts";
import { descriptionKey, type Descriptions } from "./names.ts";
import type { Controls, Id, Range, TitleObject } from "./values.ts";

/** One item of a setting that is a list, such as a point of a curve. */
export type PluginRow = Record<string, number | boolean | string>;

export type PluginValue = number | boolean | string | number[] | PluginRow[];

/** Flat, in authoring units, so that an RTPC or a state can name any one setting. */
export type PluginSettings = Record<string, PluginValue>;

/** An effect or source that the kernel has a unit for. */
export interface KnownPlugin {
  /** The name of its constructor in `bankroll/v2`, such as "roomVerb". */
  name: string;
  /** Another constructor, where its settings need code that most do without. */
  variant?: string;
  /** For one of the game's own, the module that exports it: a package, or a path from the output. */
  from?: string;
  settings: PluginSettings;
  /** It changes nothing, whatever its RTPCs and states do. */
  neutral: boolean;
  /** An upper bound on an effect's tail, or on one pass of a source; null when endless. */
  seconds: number | null;
  /** An upper bound on the factor by which it lengthens a voice. */
  stretch: number;
}

export interface Plugin extends TitleObject, Controls {
  /** Wwise's plug-in ID: number << 16 | company << 4 | type. */
  pluginType: number;
  /** Absent for a plug-in, or a layout of one, that has no reader. */
  known?: KnownPlugin;
  /** The parameter block as stored, for a plug-in that the game maps to its own unit. */
  block: Uint8Array;
  /** Plug-in media, which is not audio. */
  media: Id[];
  /** A Convolution Reverb's impulse response: the stored one, unless the user gave another. */
  response?: Recording;
}

export type ModulatorProperty =
  | "depth"
  | "frequency"
  | "waveform"
  | "smoothing"
  | "pulseWidth"
  | "initialPhase"
  | "attack"
  | "attackCurve"
  | "decay"
  | "sustainLevel"
  | "sustainTime"
  | "release"
  | "duration"
  | "loops"
  | "playbackRate"
  | "initialDelay";

export interface Modulator extends TitleObject, Controls<ModulatorProperty> {
  kind: "lfo" | "envelope" | "time";
  scope: "voice" | "event" | "object" | "global";
  stopsPlayback: boolean;
  trigger: "play" | "noteOff";
  /** As stored: an absent property has its default, and no `sustainTime` is no auto-release. */
  properties: Partial<Record<ModulatorProperty, number>>;
  randomisers: Partial<Record<ModulatorProperty, Range>>;
}

/** A plug-in ID as messages print it and options take it. */
export function pluginTypeText(pluginType: number): string {
  return `0x${pluginType.toString(16).padStart(8, "0")}`;
}

/** Such as "Wwise Reflect", or the plug-in ID where nothing names it. */
export function pluginTypeName(descriptions: Descriptions, pluginType: number): string {
  const name = descriptions.get(descriptionKey("pluginType", pluginType))?.name;
  return name ?? pluginTypeText(pluginType);
}

export type PluginRole = "source" | "effect";

/** Whether a plug-in makes sound or changes it, by the type in its ID. */
export function roleOf(pluginType: number): PluginRole {
  return (pluginType & 0xf) === 2 ? "source" : "effect";
}

/** The settings of a built-in meter that each name a game parameter for it to write. */
export function meteredSettings({ name, settings, from }: KnownPlugin): string[] {
  if (from || (name !== "meter" && name !== "multibandMeter")) return [];
  return Object.keys(settings).filter((key) => /parameter$/i.test(key));
}

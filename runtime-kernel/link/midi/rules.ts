import type { Linked, Modifier } from "../records.ts";

type Bounds = readonly [lowest: number, highest: number];

/** How a node takes notes. The offsets come before the filters. */
export interface NoteRuleSettings {
  readonly id: number;
  /** Those of the nearest node above that has any. A note passes them first. */
  readonly parent?: NoteRules;
  /** In semitones. */
  readonly transposition?: number;
  readonly velocityOffset?: number;
  readonly modifiers?: readonly Modifier[];
  readonly keys?: Bounds;
  readonly velocities?: Bounds;
  /** From 1 to 16. */
  readonly channels?: readonly number[];
  /** The key that plays its sounds unchanged. Without one, their pitch does not follow the key. */
  readonly rootNote?: number;
  readonly playsOnNoteOff?: boolean;
  readonly breaksOnNoteOff?: boolean;
}

export type NoteRules = Linked & NoteRuleSettings;

/** Plain data: the code that reads it comes with whatever sends notes. */
export function noteRules(settings: NoteRuleSettings): NoteRules {
  return { kind: "noteRules", ...settings };
}

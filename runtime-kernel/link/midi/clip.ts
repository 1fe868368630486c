import unit from "#unit/music/midi-clip";
import type { Linked, Node, SourceLink } from "../records.ts";
import type { MidiControl } from "./messages.ts";

/** Times are ticks, earliest first, and channels are 1 to 16. */
export interface MidiSequenceSettings {
  readonly length: number;
  readonly notes: readonly (readonly [
    time: number,
    length: number,
    key: number,
    velocity: number,
    channel: number,
  ])[];
  readonly controls?: readonly (readonly [
    time: number,
    control: MidiControl,
    value: number,
    channel: number,
    key?: number,
  ])[];
}

export type MidiSequence = Linked & MidiSequenceSettings;

export interface MidiClipSettings {
  readonly sequence: MidiSequence;
  readonly instrument: Node;
  readonly secondsPerTick: number;
}

export function midiSequence(settings: MidiSequenceSettings): MidiSequence {
  return { kind: "midiSequence", ...settings };
}

/** What a music clip plays in place of audio. */
export function midiClip(settings: MidiClipSettings): SourceLink {
  return { kind: "midiClip", unit, ...settings };
}

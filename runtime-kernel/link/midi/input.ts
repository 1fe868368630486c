import unit from "#unit/midi/input";
import type { Sync } from "../records.ts";
import type { MidiControl } from "./messages.ts";

export interface MidiInputSettings {
  /** A frequency is in Hz, a bend −1 to 1, and all else 0 to 127. */
  readonly reads: MidiControl | "key" | "velocity" | "frequency";
  /** Its value until one is sent, and for a sound that no note has started. */
  readonly defaultValue?: number;
}

/** A curve's input that belongs to a note, or to that note's channel. */
export function midiInput(settings: MidiInputSettings): Sync {
  return { kind: "midiInput", id: 0, key: `midi${settings.reads}`, unit, ...settings };
}

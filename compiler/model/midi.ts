import type { Id, Range } from "./values.ts";

/** A controller by its number, or one of the two other things that a channel remembers. */
export type MidiControl = number | "pitchBend" | "aftertouch";
export type MidiInput = MidiControl | "key" | "velocity" | "frequency";

/** A MIDI file with its tracks merged. Times are ticks, earliest first; channels are 1 to 16. */
export interface MidiSequence {
  ticksPerBeat: number;
  length: number;
  /** The first is at 0. */
  tempos: { time: number; secondsPerBeat: number }[];
  notes: { time: number; length: number; key: number; velocity: number; channel: number }[];
  /** A bend is −1 to 1. Only aftertouch can have a key. */
  controls: { time: number; control: MidiControl; value: number; channel: number; key?: number }[];
}

/** What a node does with notes. Its offsets are among its properties. */
export interface NoteSettings {
  /** Present only where it refuses some. */
  noteFilter?: { keys?: Range; velocities?: Range; channels?: number[] };
  /** This and the rest are present where it overrides its parent's, or is a root that has them. */
  noteEvents?: { playsOnNoteOff: boolean; breaksOnNoteOff: boolean };
  noteTracking?: { enabled: boolean; rootNote: number };
  /** Of music: the node that its clips play; 0 is none. */
  midiTarget?: Id;
  midiTempo?: "hierarchy" | "file";
}

const CONTROLLERS = 128;

/**
 * The inputs that follow the controllers, each with what Wwise's name for it contains. Banks have
 * shown only the first; the rest are in the order of Wwise's Help.
 */
const NOTE_INPUTS = [
  ["velocity", /velocity/i],
  ["key", /key|number/i],
  ["frequency", /frequency/i],
  ["aftertouch", /after ?touch/i],
  ["pitchBend", /bend/i],
] as const;

/** What an RTPC input of the kind "midi" reads. Its name in Wwise, where that is known, decides. */
export function midiInputOf(id: Id, name = ""): MidiInput | undefined {
  if (id <= CONTROLLERS) return id ? id - 1 : undefined;
  const named = NOTE_INPUTS.find(([, pattern]) => pattern.test(name));
  return (named ?? NOTE_INPUTS[id - CONTROLLERS - 1])?.[0];
}

export function idOfMidiInput(input: MidiInput): Id {
  if (typeof input === "number") return input + 1;
  return CONTROLLERS + 1 + NOTE_INPUTS.findIndex(([name]) => name === input);
}

/** Seconds from the start to a tick, at the file's own tempos. */
export function secondsAt({ tempos, ticksPerBeat }: MidiSequence, tick: number): number {
  let seconds = 0;
  for (const [index, { time, secondsPerBeat }] of tempos.entries()) {
    if (time >= tick) break;
    const end = Math.min(tempos[index + 1]?.time ?? tick, tick);
    seconds += ((end - time) / ticksPerBeat) * secondsPerBeat;
  }
  return seconds;
}

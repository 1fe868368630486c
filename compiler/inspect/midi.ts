import { midiInputOf, secondsAt, type NoteSettings } from "../model/midi.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { phrase } from "./outline.ts";
import { rounded, seconds, words } from "./units.ts";

export function midiInputLabel(title: Title, id: Id): string {
  const input = midiInputOf(id, title.midiInputNames?.get(id));
  return typeof input === "number" ? `controller ${input}` : words(input ?? `input ${id}`);
}

/** Undefined where the title lacks it. */
export function sequenceFacts(title: Title, id: Id): string | undefined {
  const sequence = title.midi?.get(id);
  if (!sequence) return undefined;
  const { notes, tempos, length } = sequence;
  const channels = [...new Set(notes.map(({ channel }) => channel))].sort((a, b) => a - b);
  return phrase(
    `${notes.length} notes`,
    channels.length > 0 && `on channel ${channels.join(" and ")}`,
    `${seconds(secondsAt(sequence, length))} at ${rounded(60 / tempos[0].secondsPerBeat)} BPM`,
  );
}

export function noteFacts(node: NoteSettings): (string | false | undefined)[] {
  const { noteFilter: { keys, velocities, channels } = {}, noteEvents, noteTracking } = node;
  return [
    keys && `keys ${keys.min} to ${keys.max}`,
    velocities && `velocities ${velocities.min} to ${velocities.max}`,
    channels && `MIDI channel ${channels.join(" and ") || "none"}`,
    noteTracking?.enabled && `root note ${noteTracking.rootNote}`,
    noteEvents?.playsOnNoteOff && "plays on note-off",
    noteEvents?.breaksOnNoteOff && "breaks on note-off",
    node.midiTempo && `MIDI at the ${node.midiTempo}'s tempo`,
  ];
}

import type { Playback, Subject } from "../../engine/index.ts";
import type { MidiInputSettings } from "../../link/midi/input.ts";
import { noteAbove } from "../modulators/note-above.ts";
import type { NoteRecord } from "./note.ts";

export function read(
  { reads, defaultValue = 0 }: MidiInputSettings,
  subject: Subject | undefined,
): number {
  const note = (noteAbove(subject)?.node as NoteRecord | undefined)?.note;
  if (!note) return defaultValue;
  const heard = note.heardBy((subject as Playback).node.midi) ?? note;
  if (reads === "key") return heard.key;
  if (reads === "velocity") return heard.velocity;
  if (reads === "frequency") return 440 * 2 ** ((heard.key - 69) / 12);
  const own = reads === "aftertouch" ? note.pressure : undefined;
  return own ?? note.channel.values.get(reads) ?? defaultValue;
}

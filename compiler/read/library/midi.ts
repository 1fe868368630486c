import { secondsAt, type MidiSequence } from "../../model/midi.ts";
import type { NodeBase } from "../../model/nodes.ts";
import { add } from "./mixing.ts";
import type { NoteRulesJson } from "./schema/midi.ts";
import type { MusicJson } from "./schema/music.ts";

export function addNoteRules(node: NodeBase, json: NoteRulesJson): void {
  const { keys, velocities, channels, rootNote, playOn, breakOnNoteOff } = json;
  add(node, "transposition", json.transposition);
  add(node, "velocityOffset", json.velocityOffset);
  if (keys ?? velocities ?? channels) node.noteFilter = { keys, velocities, channels };
  if (rootNote !== undefined)
    node.noteTracking = { enabled: rootNote !== null, rootNote: rootNote ?? 60 };
  if (playOn !== undefined || breakOnNoteOff !== undefined)
    node.noteEvents = { playsOnNoteOff: playOn === "note-off", breaksOnNoteOff: !!breakOnNoteOff };
}

/** The seconds of one pass of a MIDI file. `lineage` is a track and the music above it. */
export function midiSeconds(sequence: MidiSequence, lineage: MusicJson[]): number {
  if (lineage.find(({ midiTempo }) => midiTempo)?.midiTempo === "file")
    return secondsAt(sequence, sequence.length);
  const meters = lineage.map((json, index) => {
    const isRoot = index === lineage.length - 1;
    return json.type !== "music-track" && (isRoot || json.meterOverride !== false) && json.meter;
  });
  const { tempo = 120 } = meters.find(Boolean) || {};
  return ((sequence.length / sequence.ticksPerBeat) * 60) / tempo;
}

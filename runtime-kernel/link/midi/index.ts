export { midiClip, midiSequence, type MidiSequence } from "./clip.ts";
export { midiInput } from "./input.ts";
export { noteOffEnvelope } from "./note-off-envelope.ts";
export { noteRules, type NoteRules } from "./rules.ts";

export type { MidiMessage } from "../../link/midi/messages.ts";
export { postMidi } from "./post-midi.ts";

import { idOfMidiInput, midiInputOf, type NoteSettings } from "../../../model/midi.ts";
import type { Id } from "../../../model/values.ts";
import { clipSettingsOf, NOTE_VALUES, noteSettingsOf } from "../../midi/note-settings.ts";
import type { NoteValue } from "../../midi/note-settings.ts";
import type { Authored } from "../document/authored.ts";

const AUTHORED_NAMES: Record<NoteValue, string> = {
  rootNote: "MidiTrackingRootNote",
  playsOn: "MidiPlayOnNoteType",
  lowestKey: "MidiKeyFilterMin",
  highestKey: "MidiKeyFilterMax",
  lowestVelocity: "MidiVelocityFilterMin",
  highestVelocity: "MidiVelocityFilterMax",
  channelMask: "MidiChannelFilter",
};

/** The GUIDs of MIDI inputs count up from this, as their IDs in banks do from 0. */
const FIRST_INPUT_GUID = 0xb618cbbc;

export function midiInputId({ element, name }: Authored): Id {
  const id = parseInt(element.attributes.ID!.slice(1), 16) - FIRST_INPUT_GUID;
  const input = midiInputOf(id, name);
  return input === undefined ? id : idOfMidiInput(input);
}

export function readNoteSettings(node: Authored): NoteSettings {
  const isRoot = !node.parent;
  if (node.tag.startsWith("Music")) {
    const overridesTarget = node.flag("OverrideMidiTarget");
    const target = isRoot || overridesTarget ? node.reference("MidiTarget") : undefined;
    return clipSettingsOf(
      { target: target?.included ? target.id : 0, usesFileTempo: node.flag("MidiTempoSource") },
      { isRoot, overridesTarget, overridesTempo: node.flag("OverrideMidiTempo") },
    );
  }
  const values = Object.entries(AUTHORED_NAMES).map(([key, name]) => [
    key,
    node.number(name, NOTE_VALUES[key as NoteValue]),
  ]);
  return noteSettingsOf(Object.fromEntries(values), {
    isRoot,
    overridesEvents: node.flag("OverrideMidiEventsBehavior"),
    overridesTracking: node.flag("OverrideMidiNoteTracking"),
    tracks: node.flag("EnableMidiNoteTracking"),
    breaks: node.flag("MidiBreakOnNoteOff"),
  });
}

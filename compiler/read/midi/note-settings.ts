import type { NoteSettings } from "../../model/midi.ts";
import type { Range } from "../../model/values.ts";

/** The values that banks and projects both keep, with their defaults. */
export const NOTE_VALUES = {
  rootNote: 60,
  /** 1 is a note-on, and 2 a note-off. */
  playsOn: 1,
  lowestKey: 0,
  highestKey: 127,
  lowestVelocity: 0,
  highestVelocity: 127,
  channelMask: 0xffff,
};

export type NoteValue = keyof typeof NOTE_VALUES;

export interface NoteFlags {
  isRoot: boolean;
  overridesEvents: boolean;
  overridesTracking: boolean;
  tracks: boolean;
  breaks: boolean;
}

const CHANNELS = Array.from({ length: 16 }, (_, index) => index + 1);

function narrowed(min: number, max: number): Range | undefined {
  return min > 0 || max < 127 ? { min, max } : undefined;
}

/** What a sound or a container does with notes. */
export function noteSettingsOf(
  stored: Partial<Record<NoteValue, number>>,
  { isRoot, overridesEvents, overridesTracking, tracks, breaks }: NoteFlags,
): NoteSettings {
  const values = { ...NOTE_VALUES, ...stored };
  const settings: NoteSettings = {};
  const heard = CHANNELS.filter((channel) => values.channelMask & (1 << (channel - 1)));
  const filter = {
    keys: narrowed(values.lowestKey, values.highestKey),
    velocities: narrowed(values.lowestVelocity, values.highestVelocity),
    channels: heard.length < CHANNELS.length ? heard : undefined,
  };
  if (Object.values(filter).some(Boolean)) settings.noteFilter = filter;
  const playsOnNoteOff = values.playsOn === 2;
  if (isRoot ? playsOnNoteOff || breaks : overridesEvents)
    settings.noteEvents = { playsOnNoteOff, breaksOnNoteOff: breaks && !playsOnNoteOff };
  if (isRoot ? tracks : overridesTracking)
    settings.noteTracking = { enabled: tracks, rootNote: values.rootNote };
  return settings;
}

/** Where music sends its clips' notes, and at whose tempo. */
export function clipSettingsOf(
  { target, usesFileTempo }: { target: number; usesFileTempo: boolean },
  {
    isRoot,
    overridesTarget,
    overridesTempo,
  }: Record<"isRoot" | "overridesTarget" | "overridesTempo", boolean>,
): NoteSettings {
  const settings: NoteSettings = {};
  if (isRoot ? target : overridesTarget) settings.midiTarget = target;
  if (isRoot ? usesFileTempo : overridesTempo)
    settings.midiTempo = usesFileTempo ? "file" : "hierarchy";
  return settings;
}

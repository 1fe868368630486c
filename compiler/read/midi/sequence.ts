import { parseMidi, type MidiEvent, type MidiHeader } from "midi-file";
import type { MidiSequence } from "../../model/midi.ts";

/** A sequence is written into the generated code. */
const MAX_MESSAGES = 100_000;
/** Of a file that sets no tempo. */
const USUAL_SECONDS_PER_BEAT = 0.5;
const BEND_RANGE = 8192;

type Timed = MidiEvent & { time: number };

/** A type 0 file around one track's events. */
function fileOf(division: Uint8Array, track: Uint8Array): Uint8Array {
  const head = Buffer.from("MThd\0\0\0\x06\0\0\0\x01??MTrk????", "latin1");
  head.set(division, 12);
  head.writeUInt32BE(track.length, 18);
  return Buffer.concat([head, track]);
}

/** The parser throws strings, and reads past the end of what is cut short. */
function parseTrack(division: Uint8Array, track: Uint8Array): [MidiHeader, Timed[]] {
  let parsed;
  try {
    parsed = parseMidi(fileOf(division, track));
  } catch (fault) {
    throw new Error(`a track is damaged (${String(fault)})`, { cause: fault });
  }
  let time = 0;
  const events = parsed.tracks[0].map((event) => {
    if (event.deltaTime < 0) throw new Error("a track is damaged (a time is out of range)");
    return { ...event, time: (time += event.deltaTime) };
  });
  return [parsed.header, events];
}

function dataByte(value: number): number {
  if (value >= 0 && value <= 127) return value;
  throw new Error("a message is cut short, or has a value over 127");
}

function controlOf(event: Timed): MidiSequence["controls"][number] | undefined {
  if (!("channel" in event)) return undefined;
  const at = { time: event.time, channel: event.channel + 1 };
  switch (event.type) {
    case "controller":
      return { ...at, control: dataByte(event.controllerType), value: dataByte(event.value) };
    case "pitchBend":
      dataByte((event.value + BEND_RANGE) >> 7);
      return { ...at, control: "pitchBend", value: event.value / BEND_RANGE };
    case "channelAftertouch":
      return { ...at, control: "aftertouch", value: dataByte(event.amount) };
    case "noteAftertouch": {
      const key = dataByte(event.noteNumber);
      return { ...at, control: "aftertouch", value: dataByte(event.amount), key };
    }
    default:
      return undefined;
  }
}

/** A note-off ends the oldest note of its key. One that has none lasts to the end. */
function notesOf(events: Timed[], end: number): MidiSequence["notes"] {
  const notes: MidiSequence["notes"] = [];
  const held = new Map<number, MidiSequence["notes"]>();
  for (const event of events) {
    if (event.type !== "noteOn" && event.type !== "noteOff") continue;
    const { time } = event;
    const [key, velocity] = [event.noteNumber, event.velocity].map(dataByte);
    const place = event.channel * 128 + key;
    if (event.type === "noteOn") {
      const note = { time, length: end - time, key, velocity, channel: event.channel + 1 };
      notes.push(note);
      if (!held.get(place)?.push(note)) held.set(place, [note]);
    } else {
      const note = held.get(place)?.shift();
      if (note) note.length = time - note.time;
    }
  }
  return notes;
}

function temposOf(events: Timed[], first: number): MidiSequence["tempos"] {
  const byTime = new Map([[0, first]]);
  for (const event of events) {
    if (event.type !== "setTempo") continue;
    if (!event.microsecondsPerBeat) throw new Error("it sets a tempo that has no length of beat");
    byTime.set(event.time, event.microsecondsPerBeat / 1e6);
  }
  return [...byTime].map(([time, secondsPerBeat]) => ({ time, secondsPerBeat }));
}

/** Merges tracks, given as their events' bytes. `division` is the header's two. Throws the cause. */
export function sequenceOf(
  division: Uint8Array,
  tracks: Uint8Array[],
  secondsPerBeat: number = USUAL_SECONDS_PER_BEAT,
): MidiSequence {
  const parsed = tracks.map((track) => parseTrack(division, track));
  const events = parsed.flatMap(([, own]) => own).sort((a, b) => a.time - b.time);
  if (events.length > MAX_MESSAGES) {
    throw new Error(`it has ${events.length} messages, and the limit is ${MAX_MESSAGES}`);
  }
  // A file that counts in film frames has no beats, so it is given those of the usual tempo.
  const [[{ framesPerSecond = 0, ticksPerFrame = 0, ticksPerBeat: given }]] = parsed;
  const ticksPerBeat = given ?? framesPerSecond * ticksPerFrame * secondsPerBeat;
  if (!ticksPerBeat) throw new Error("its beat has no ticks");
  const length = events.at(-1)?.time ?? 0;
  return {
    ticksPerBeat,
    length,
    tempos: temposOf(given ? events : [], secondsPerBeat),
    notes: notesOf(events, length),
    controls: events.flatMap((event) => controlOf(event) ?? []),
  };
}

import { tagAt } from "../../../runtime-kernel/codecs/bytes.ts";
import { inputError } from "../../model/diagnostics.ts";
import type { MidiSequence } from "../../model/midi.ts";
import { causeOf } from "../input/file.ts";
import { sequenceOf } from "./sequence.ts";

const MAX_BYTES = 2 ** 20;
const CHUNK_HEADER = 8;
const FILE_HEADER = 14;
/** Wwise's own header: the division, and then the tempo as a little-endian float. */
const CONVERTED_HEADER = 6;
const END_OF_TRACK = Buffer.of(0xff, 0x2f, 0);

function limited(bytes: Uint8Array): Buffer {
  if (bytes.length > MAX_BYTES)
    throw new Error(`it has ${bytes.length} bytes, and the limit is ${MAX_BYTES}`);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function isStandardMidi(bytes: Uint8Array): boolean {
  return tagAt(bytes, 0) === "MThd";
}

/** Chunks of other kinds, which the standard allows, are passed over. */
function tracksOf(bytes: Buffer): Uint8Array[] {
  if (!isStandardMidi(bytes) || bytes.length < FILE_HEADER)
    throw new Error("it is not a standard MIDI file");
  const [format, count] = [bytes.readUInt16BE(8), bytes.readUInt16BE(10)];
  if (format > 1 && count > 1) throw new Error("it is of type 2, whose tracks are separate pieces");
  if (!count) throw new Error("it has no tracks");
  const tracks = [];
  for (let at = 0; tracks.length < count;) {
    const start = at + CHUNK_HEADER;
    const end = start <= bytes.length ? start + bytes.readUInt32BE(at + 4) : Infinity;
    if (end > bytes.length) throw new Error(`it is cut short in track ${tracks.length + 1}`);
    if (tagAt(bytes, at) === "MTrk") tracks.push(bytes.subarray(start, end));
    at = end;
  }
  return tracks;
}

/** Reads a .mid file. `file` names it in the `InputError` that a bad one gives. */
export function readStandardMidi(bytes: Uint8Array, file: string): MidiSequence {
  try {
    return sequenceOf(bytes.subarray(12, FILE_HEADER), tracksOf(limited(bytes)));
  } catch (error) {
    const remedy = "Export it again as a MIDI file of type 0 or 1.";
    throw inputError("ERR_BAD_MEDIA", file, `${causeOf(error)}.`, remedy);
  }
}

/** Reads what Wwise makes of a MIDI file: all its tracks as one. Throws the cause. */
export function readConvertedMidi(given: Uint8Array): MidiSequence {
  const bytes = limited(given);
  const track = bytes.subarray(CONVERTED_HEADER);
  if (!track.subarray(-END_OF_TRACK.length).equals(END_OF_TRACK))
    throw new Error("it is cut short");
  const tempo = bytes.readFloatLE(2);
  if (!Number.isFinite(tempo) || tempo < 0) throw new Error(`its tempo is ${tempo}`);
  return sequenceOf(bytes.subarray(0, 2), [track], tempo ? 60 / tempo : undefined);
}

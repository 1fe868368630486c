// MIDI files, written byte by byte so that they do not depend on the parser.
export const TICKS = 96;

function delta(ticks: number) {
  const bytes = [ticks & 127];
  while ((ticks >>= 7)) bytes.unshift(128 | (ticks & 127));
  return bytes;
}

/** A time in beats, and the message's bytes. */
export type Message = [beat: number, ...bytes: number[]];

export const note = (
  beat: number,
  beats: number,
  key = 60,
  velocity = 100,
  channel = 1,
): Message[] => [
  [beat, 0x8f + channel, key, velocity],
  [beat + beats, 0x7f + channel, key, 0],
];

export const control = (beat: number, number: number, value: number): Message[] => [
  [beat, 0xb0, number, value],
];

export function tempo(beat: number, bpm: number): Message[] {
  const length = Math.round(60e6 / bpm);
  return [[beat, 0xff, 0x51, 3, length >> 16, (length >> 8) & 255, length & 255]];
}

function eventBytes(beats: number, messages: Message[][]) {
  const all = [...messages.flat().sort(([a], [b]) => a - b), [beats, 0xff, 0x2f, 0]];
  return all.flatMap(([beat, ...bytes], index) => [
    ...delta(Math.round((beat - (all[index - 1]?.[0] ?? 0)) * TICKS)),
    ...bytes,
  ]);
}

export function chunk(tag: string, bytes: number[]) {
  const size = [24, 16, 8, 0].map((shift) => (bytes.length >> shift) & 255);
  return [...Buffer.from(tag), ...size, ...bytes];
}

/** A standard file of one track. */
export const midiFile = (beats: number, ...messages: Message[][]) =>
  Uint8Array.from([
    ...chunk("MThd", [0, 0, 0, 1, 0, TICKS]),
    ...chunk("MTrk", eventBytes(beats, messages)),
  ]);

/** As Wwise puts one in a bank. */
export const bankMidi = (bpm: number, beats: number, ...messages: Message[][]) =>
  Uint8Array.from([
    0,
    TICKS,
    ...new Uint8Array(Float32Array.of(bpm).buffer),
    ...eventBytes(beats, messages),
  ]);

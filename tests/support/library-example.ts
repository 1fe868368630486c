// Synthesises the sounds of templates/library. To write them again:
//   npx tsx tests/support/library-example.ts templates/library
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const RATE = 24_000;

/** A mono WAV file of 8 or 16-bit integers. */
export function pcmWav(samples: ArrayLike<number>, rate = RATE, bits = 16) {
  const size = bits / 8;
  const bytes = Buffer.alloc(44 + samples.length * size);
  bytes.write("RIFF");
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.write("WAVEfmt ", 8);
  for (const [at, value] of [
    [16, 16],
    [20, 0x10001],
    [24, rate],
    [28, rate * size],
    [32, (bits << 16) | size],
  ]) {
    bytes.writeUInt32LE(value, at);
  }
  bytes.write("data", 36);
  bytes.writeUInt32LE(samples.length * size, 40);
  for (const [frame, sample] of Array.from(samples).entries()) {
    if (bits === 8) bytes[44 + frame] = Math.round(sample * 128) + 128;
    else bytes.writeInt16LE(Math.round(sample * 32_768), 44 + frame * 2);
  }
  return new Uint8Array(bytes);
}

const sound = (seconds: number, at: (time: number) => number) =>
  pcmWav(Array.from({ length: seconds * RATE }, (_, frame) => at(frame / RATE)));

/** Partials that are struck together and die away. */
const struck = (time: number, partials: number[], decay: number) =>
  (Math.min(time / 0.002, 1) *
    Math.exp(-time / decay) *
    partials.reduce((sum, hertz) => sum + Math.sin(2 * Math.PI * hertz * time), 0)) /
  partials.length;

const NOTES = [220, 261.63, 329.63, 392, 440, 392, 329.63, 261.63];

export const exampleSounds = () => ({
  "sounds/wood.wav": sound(0.25, (time) => 0.8 * struck(time, [110, 187, 263, 431], 0.03)),
  "sounds/stone.wav": sound(0.125, (time) => 0.8 * struck(time, [620, 1370, 2210, 3580], 0.015)),
  "sounds/theme.wav": sound(2, (time) => {
    const note = NOTES[Math.floor(time * 4)];
    return 0.4 * struck(time % 0.25, [note, note * 2], 0.05);
  }),
});

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  for (const [path, bytes] of Object.entries(exampleSounds()))
    writeFileSync(join(process.argv[2], path), bytes);
}

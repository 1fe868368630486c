import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readAudioFile } from "../../../../compiler/read/media/standard.ts";
import { decodeMedia } from "../../../../runtime-kernel/node/decode.ts";
import { refusals } from "../../../support/libraries.ts";
import { pcmWav } from "../../../support/library-example.ts";
import { sine } from "../../../support/rig.ts";
import { largestDifference } from "../../../support/wav-file.ts";

// Each is 0.2 s at 44.1 kHz and half scale, 440 Hz left and 660 Hz right, from its format's own encoder.
const bytesOf = (name: string) =>
  new Uint8Array(readFileSync(new URL(`standard/${name}`, import.meta.url)));

test.each([
  ["tone.flac", "flac", 44_100, "flac", 2 ** -15],
  ["tone.ogg", "vorbis", 44_100, "ogg", 0.03],
  ["tone.opus", "opus", 48_000, "ogg", 0.03],
  ["tone.mp3", "mp3", 44_100, "flac", 0.03],
])(
  "%s keeps its length and its place, whole or in chunks",
  async (name, codec, sampleRate, extension, tolerance) => {
    const audio = await readAudioFile(bytesOf(name), name);
    const frames = sampleRate / 5;
    expect(audio.shape).toMatchObject({ codec, sampleRate, frames, channels: 2 });
    const { channels } = await audio.decode();
    const tones = [440, 660].map((hertz) =>
      sine(hertz, frames, sampleRate).map((sample) => sample / 2),
    );
    const middle = (both: Float32Array[]) => both.map((samples) => samples.subarray(1000, -1000));
    expect(largestDifference(middle(channels), middle(tones))).toBeLessThan(tolerance);

    for (const chunkSeconds of [undefined, 0.05]) {
      let start = 0;
      for (const chunk of (await audio.convert({ chunkSeconds })).chunks) {
        expect(chunk.extension).toBe(extension);
        const shipped = (await decodeMedia(chunk.bytes)).channels.map((samples) =>
          samples.subarray(chunk.skip, chunk.skip + chunk.frames),
        );
        const wanted = channels.map((samples) => samples.subarray(start, start + chunk.frames));
        expect(largestDifference(shipped, wanted)).toBeLessThan(1e-6);
        start += chunk.frames;
      }
      expect(start).toBe(frames);
    }
  },
);

test("reads 8-bit WAV, which is unsigned", async () => {
  const audio = await readAudioFile(pcmWav([0, 0.5, -1], 8000, 8), "blip.wav");
  expect([...(await audio.decode()).channels[0]]).toEqual([0, 0.5, -1]);
});

test.each([
  ["adpcm.wav", pcmWav([0, 0]).with(20, 2), "compressed WAV"],
  ["short.wav", pcmWav([0, 0]).subarray(0, 46), "cut short"],
  ["short.ogg", bytesOf("tone.ogg").subarray(0, -50), "cut short"],
  ["short.flac", bytesOf("tone.flac").subarray(0, -50), "cut short"],
  ["two.ogg", Buffer.concat([bytesOf("tone.ogg"), bytesOf("tone.opus")]), "several Ogg streams"],
  ["empty.mp3", new Uint8Array(), "not a sound file"],
])("refuses %s", async (name, bytes, cause) => {
  expect(await refusals(readAudioFile(bytes, name))).toEqual([
    expect.stringMatching(`ERR_BAD_MEDIA ${name}: .*${cause}`),
  ]);
});

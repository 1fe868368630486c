import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readAudioFile } from "../../../../compiler/read/media/standard.ts";
import { decodeMedia } from "../../../../runtime-kernel/codecs/decode.ts";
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

const WAV = Buffer.from(pcmWav([0, 0.5, -1, 0.25]));
const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const joined = (...parts: (string | Uint8Array)[]) =>
  Buffer.concat(parts.map((part) => Buffer.from(part)));
const chunk = (id: string, ...parts: (string | Uint8Array)[]) =>
  joined(id, words(joined(...parts).length), ...parts);
const [FORMAT, SAMPLES] = [WAV.subarray(12, 36), WAV.subarray(44)];

test.each([
  ["written to a pipe", joined("RIFF", words(-1), "WAVE", FORMAT, "data", words(-1), SAMPLES)],
  ["never closed", joined("RIFF", words(36), "WAVE", FORMAT, "data", words(0), SAMPLES)],
  ["of 12 bits", Uint8Array.from(WAV).with(34, 12)],
  [
    "in RF64",
    joined(
      joined("RF64", words(-1), "WAVE", chunk("ds64", words(0, 0, 8, 0, 4, 0, 0)), FORMAT),
      joined("data", words(-1), SAMPLES, chunk("iXML", "<a/>")),
    ),
  ],
])("reads a WAV file %s", async (_, bytes) => {
  const audio = await readAudioFile(bytes, "BLIP.WAV");
  expect([...(await audio.decode()).channels[0]]).toEqual([0, 0.5, -1, 0.25]);
});

test("an editor's markers keep their frames and labels beside its tags", async () => {
  const cues = chunk("cue ", words(1, 7, 0), "data", words(0, 0, 3));
  const labels = chunk("LIST", "adtl", chunk("labl", words(7), "hit\0"));
  const bytes = chunk("RIFF", WAV.subarray(8), cues, labels, chunk("LIST", "INFO"));
  expect((await readAudioFile(bytes, "a.wav")).shape.markers).toEqual([{ frame: 3, label: "hit" }]);
});

test.each(["tone.flac", "tone.mp3"])("ID3 tags around %s change nothing", async (name) => {
  const tagged = joined("ID3\x03\0\0\0\0\x01\x02", "x".repeat(130), "\0\0", bytesOf(name), "TAG");
  const audio = await readAudioFile(joined(tagged, Buffer.alloc(125)), name);
  expect(await audio.decode()).toEqual(await (await readAudioFile(bytesOf(name), name)).decode());
});

test("an MP3 has the channels that it says, even where they are equal", async () => {
  // Silent frames of layer 3 at 128 kbit/s and 48 kHz.
  const silence = (mode: number) =>
    joined(...Array(4).fill(joined(Uint8Array.of(0xff, 0xfb, 0x94, mode << 6), Buffer.alloc(380))));
  expect((await readAudioFile(silence(1), "stereo.mp3")).shape.channels).toBe(2);
  expect((await readAudioFile(silence(3), "mono.mp3")).shape.channels).toBe(1);
});

test.each([
  ["adpcm.wav", pcmWav([0, 0]).with(20, 2), "compressed WAV"],
  ["short.wav", pcmWav([0, 0]).subarray(0, 46), "cut short"],
  ["short.ogg", bytesOf("tone.ogg").subarray(0, -50), "cut short"],
  ["short.flac", bytesOf("tone.flac").subarray(0, -50), "cut short"],
  ["short.mp3", bytesOf("tone.mp3").subarray(0, bytesOf("tone.mp3").length / 2), "cut short"],
  ["two.ogg", Buffer.concat([bytesOf("tone.ogg"), bytesOf("tone.opus")]), "several Ogg streams"],
  ["empty.mp3", new Uint8Array(), "not a sound file"],
])("refuses %s", async (name, bytes, cause) => {
  expect(await refusals(readAudioFile(bytes, name))).toEqual([
    expect.stringMatching(`ERR_BAD_MEDIA ${name}: .*${cause}`),
  ]);
});

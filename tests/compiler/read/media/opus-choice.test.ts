import { expect, test } from "vitest";
import { lowerInput } from "../../../../compiler/compile.ts";
import { writeTitle } from "../../../support/bank-writer/index.ts";
import { chord, errorAt, SEAM_ERROR } from "../../../support/chord.ts";
import { inputOf } from "../../../support/compiled.ts";
import { audioOf, largestError, play } from "../../../support/wem-samples.ts";
import { pcmWem, sine } from "../../../support/wem.ts";

const asOpus = (channels, settings = {}, options = {}) =>
  audioOf(pcmWem(channels, 16, settings)).convert({ opus: {}, ...options });
const scaled = (channels, change) => channels.map((samples) => samples.map(change));

test("a title is Opus unless it asks to be lossless", async () => {
  const input = inputOf(writeTitle({ events: { hum: { samples: chord(9_600) } } }));
  const mediaOf = async (options) =>
    [...(await lowerInput(input, options)).program.mediaFiles.keys()].map(
      (file) => file.split(".")[1],
    );
  expect([await mediaOf({}), await mediaOf({ codec: "lossless" })]).toEqual([["ogg"], ["flac"]]);
});

test.each([
  [1, 48_000, 64],
  [2, 48_000, 96],
  [2, 24_000, 96],
  [2, 96_000, 192],
])("%i channels at %i Hz take %i kbit/s", async (count, sampleRate, kilobits) => {
  const channels = chord(4 * sampleRate, sampleRate).slice(0, count);
  const [{ bytes }] = (await asOpus(channels, { sampleRate })).chunks;
  expect((bytes.length * 8) / 4_000 / kilobits).toSatisfy((share) => share > 0.9 && share < 1.15);
});

test.each([22_050, 32_000, 44_100, 96_000])("a loop at %i Hz keeps its frames", async (rate) => {
  const exact = chord(rate / 2 + 7, rate);
  const loop = { start: 1_234, end: 1_234 + rate / 5 };
  const media = await asOpus(exact, { sampleRate: rate, loop });
  expect(media).toMatchObject({ sampleRate: rate, fileRate: 48_000, frames: rate / 2 + 7, loop });
  // The chord's roughness, by which a seam may err, goes with the square of a frame's length.
  const allowed = Math.max(0.0012 * (48_000 / rate) ** 2, SEAM_ERROR);
  expect(errorAt([loop.start, loop.end], await play(media), exact)).toBeLessThan(allowed);
});

test.each([undefined, 24_000])("chunks at %s bit/s join as if uncut", async (bitrate) => {
  // The swell keeps the decoder's state moving, and leaves both ends quiet.
  const swelling = scaled(
    chord(96_000),
    (sample, at) => sample * Math.sin((at / 9_600) * Math.PI) ** 2,
  );
  const media = await asOpus(swelling, {}, { opus: { bitrate }, chunkSeconds: 0.45 });
  const [first, ...others] = media.chunks;
  expect([first.extension, others.length]).toEqual(["ogg", 3]);
  const played = await play(media);
  // A chunk's lead-in is what the one before it played, so a join adds nothing.
  let start = first.frames;
  for (const chunk of others) {
    const overlap = { ...chunk, skip: chunk.skip - 100, frames: chunk.frames + 100 };
    const decoded = await play({ ...media, frames: overlap.frames, chunks: [overlap] });
    const before = played.map((side) => side.subarray(start - 100, start));
    expect(
      largestError(
        decoded.map((side) => side.subarray(0, 100)),
        before,
      ),
    ).toBeLessThan(1e-4);
    start += chunk.frames;
  }
});

const click = new Float32Array(48_000).fill(0.5, 100, 101);
/** A sixth of a one-frame tick lies above what Opus keeps, and the hum is too smooth to hide that. */
const ticking = [sine(100, 0.5, 24_000).map((sample, at) => sample + (at % 9_000 ? 0 : 0.05))];

test.each([
  ["is smaller so", [click], {}],
  ["rests on an offset", scaled(chord(24_000), (sample) => sample + 0.3), {}],
  ["is too quiet for 16 bits", scaled(chord(24_000), (sample) => sample / 100), {}],
  ["would lose audible treble", [sine(10_000, 0.5, 24_000, 22_050)], { sampleRate: 22_050 }],
  ["has a seam that stays unclean", ticking, { loop: { start: 9_000, end: 18_000 } }],
])("media that %s stays exact", async (_, channels, settings) => {
  const audio = audioOf(pcmWem(channels, 24, settings));
  expect(await audio.convert({ opus: {} })).toEqual(await audio.convert({}));
});

test("that seam is no hindrance where playback runs through it", async () => {
  const media = await audioOf(pcmWem(ticking, 24)).convert({ opus: {} });
  expect(media.chunks[0].extension).toBe("ogg");
});

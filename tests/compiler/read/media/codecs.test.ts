import { describe, expect, test } from "vitest";
import { audioOf, largestError, play } from "../../../support/wem-samples.ts";
import { vorbisWem } from "../../../support/wem-vorbis.ts";
import { adpcmWem, makeWem, opusWem, pcmWem, sine, u32 } from "../../../support/wem.ts";

/** Decodes, and checks that the converted file gives the very same samples. */
async function decodeBothWays(wem: Uint8Array, codec: string, extension: string) {
  const audio = audioOf(wem);
  expect(audio.shape.codec).toBe(codec);
  const { channels } = await audio.decode();
  const converted = await audio.convert({});
  expect(converted.chunks.map((chunk) => chunk.extension)).toEqual([extension]);
  expect(largestError(await play(converted), channels)).toBe(0);
  return channels;
}

const asIntegers = (samples: Float32Array) => [...samples].map((sample) => sample * 32768);

describe("PCM", () => {
  test("every 16-bit value survives", async () => {
    const ramp = Array.from({ length: 65536 }, (_, index) => index / 32768 - 1);
    const samples = [ramp, ramp.toReversed()];
    expect(largestError(await decodeBothWays(pcmWem(samples, 16), "pcm16", "flac"), samples)).toBe(
      0,
    );
  });

  test("24-bit values survive, up to full scale", async () => {
    const spread = Array.from({ length: 70000 }, (_, n) => ((n * 7654321) % 2 ** 24) / 2 ** 23 - 1);
    const samples = [[...spread, 1 - 2 ** -23, 2 ** -23, -(2 ** -23)]];
    expect(largestError(await decodeBothWays(pcmWem(samples, 24), "pcm24", "flac"), samples)).toBe(
      0,
    );
  });

  test("floats survive, beyond full scale too", async () => {
    const samples = [[0.1, -1.5, 3, 1e-20].map(Math.fround)];
    expect(largestError(await decodeBothWays(pcmWem(samples, 32), "float32", "wav"), samples)).toBe(
      0,
    );
  });

  test.each([1, 2, 15, 4096, 4097])("a clip of %i frames keeps its length", async (frames) => {
    const [samples] = await decodeBothWays(pcmWem([sine(900, 0.5, frames)], 16), "pcm16", "flac");
    expect(samples).toHaveLength(frames);
  });
});

describe("ADPCM", () => {
  test("IMA follows its step table, clamps, and alternates channels by block", async () => {
    const blocks = [
      [100, 0, 0, 0, 0x77, 0x0f],
      [0xff, 0x7f, 88, 0, 0xf7],
      [5, 0, 0, 0],
      [0xfb, 0xff, 0, 0],
    ];
    const decoded = await decodeBothWays(adpcmWem("ima", 2, blocks), "imaAdpcm", "flac");
    const [left, right] = decoded.map(asIntegers);
    // Steps of 7, 16, 34 and 73 give 15/8 of 7 and of 16, -15/8 of 34, and 1/8 of 73.
    expect(left.slice(0, 5)).toEqual([100, 113, 143, 80, 89]);
    expect(right.slice(0, 3)).toEqual([32767, 32767, 32767 - 61438]);
    expect([left.length, left[64], right[64]]).toEqual([128, 5, -5]);
  });

  test("Platinum corrects a straight line", async () => {
    const wem = adpcmWem("platinum", 1, [[10, 0, 20, 0, 0, 0xf8, 0x80]], 0x88);
    const [samples] = (await decodeBothWays(wem, "platinumAdpcm", "flac")).map(asIntegers);
    // The corrections are 0, +14, -56 and +8.
    expect(samples.slice(0, 6)).toEqual([10, 20, 30, 54, 22, -2]);
    expect(samples).toHaveLength(64);
  });
});

describe("Vorbis", () => {
  test.each([
    { frames: 20000, channels: 2 },
    { frames: 400000, channels: 1 },
    { frames: 1, channels: 1 },
    { frames: 600, channels: 2 },
    { frames: 3000, channels: 1, blockSizes: [512, 512] as [number, number] },
  ])("gives the specification's samples for %o", async ({ frames, ...options }) => {
    const { wem, samples } = vorbisWem(frames, options);
    expect(largestError(await decodeBothWays(wem, "vorbis", "ogg"), samples)).toBeLessThan(1e-5);
  });

  test("keeps six channels in order", async () => {
    const { wem, samples } = vorbisWem(5000, { channels: 6 });
    expect(largestError((await audioOf(wem).decode()).channels, samples)).toBeLessThan(1e-5);
  });
});

describe("Opus", () => {
  const tones = (count: number) =>
    Array.from({ length: count }, (_, channel) => sine(300 + 170 * channel, 0.3, 9001));

  test.each([1, 2])("%i channels come back in time with what was encoded", async (count) => {
    const decoded = await decodeBothWays(opusWem([tones(count)]), "opus", "ogg");
    expect(largestError(decoded, tones(count))).toBeLessThan(0.03);
  });

  test("5.1 comes back in WAV order", async () => {
    const [left, right, centre, low, sideLeft, sideRight] = tones(6);
    const wem = opusWem([[left, right], [sideLeft, sideRight], [centre], [low]], { mask: 0x60f });
    expect(largestError((await audioOf(wem).decode()).channels, tones(6))).toBeLessThan(0.03);
  });

  test("an Ogg file inside a WEM is read too", async () => {
    const [{ bytes }] = (await audioOf(opusWem([tones(2)])).convert({})).chunks;
    const wem = makeWem({ tag: 0x3040, channels: 2, extra: u32(9001, 0, 0) }, bytes);
    expect(largestError(await decodeBothWays(wem, "opus", "ogg"), tones(2))).toBeLessThan(0.03);
  });
});

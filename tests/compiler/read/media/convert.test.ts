import { describe, expect, test } from "vitest";
import { decodeMedia } from "../../../../runtime-kernel/codecs/decode.ts";
import { readOggPackets } from "../../../../runtime-kernel/codecs/ogg-packets.ts";
import { audioOf, largestError, play } from "../../../support/wem-samples.ts";
import { vorbisWem } from "../../../support/wem-vorbis.ts";
import { opusWem, pcmWem, sine } from "../../../support/wem.ts";

const stereo = (frames: number, rate = 48000) => [
  sine(440, 0.4, frames, rate),
  sine(557, 0.3, frames, rate),
];
const makers = {
  vorbis: () => vorbisWem(100_003, { channels: 2 }).wem,
  opus: () => opusWem([stereo(100_003)]),
  pcm16: () => pcmWem(stereo(100_003), 16),
  float32: () => pcmWem(stereo(100_003), 32),
};

describe("chunks", () => {
  test.each([
    ["vorbis", {}, 0],
    ["vorbis", { flac: true }, 0],
    ["pcm16", {}, 0],
    ["float32", {}, 0],
    ["opus", {}, 1e-5],
  ] as const)("of %s with %o join into the whole", async (codec, options, tolerance) => {
    const audio = audioOf(makers[codec]());
    const whole = await audio.convert(options);
    const chunked = await audio.convert({ ...options, chunkSeconds: 0.5 });
    expect(whole.chunks).toHaveLength(1);
    expect(chunked.chunks.map(({ frames }) => frames)).toEqual([25000, 25001, 25001, 25001]);
    expect(largestError(await play(chunked), await play(whole))).toBeLessThanOrEqual(tolerance);
  });

  test("of Vorbis hold three packets or more, which Chromium needs", async () => {
    const [{ bytes }] = (await audioOf(vorbisWem(1).wem).convert({})).chunks;
    const [, , , ...audioPackets] = readOggPackets(bytes).packets;
    expect(audioPackets).toHaveLength(3);
  });

  test("are the same bytes every time", async () => {
    const convert = () => audioOf(makers.pcm16()).convert({ opus: { bitrate: 64000 } });
    const first = await convert();
    await audioOf(pcmWem([sine(99, 0.9, 5000)], 16)).convert({ opus: { bitrate: 16000 } });
    expect(Buffer.compare((await convert()).chunks[0].bytes, first.chunks[0].bytes)).toBe(0);
  });

  test.each(["vorbis", "opus", "pcm16", "float32"] as const)(
    "of %s fail to decode when cut short",
    async (codec) => {
      const [{ bytes }] = (await audioOf(makers[codec]()).convert({})).chunks;
      await expect(decodeMedia(bytes.subarray(0, bytes.length >> 1))).rejects.toThrow("cut short");
    },
  );
});

describe("re-encoding", () => {
  test.each([22050, 44100, 48000])("as Opus keeps timing and size at %i Hz", async (sampleRate) => {
    const frames = 2 * sampleRate + 7;
    const timing = { sampleRate, loop: { start: 1234, end: 40001 } };
    const audio = audioOf(pcmWem(stereo(frames, sampleRate), 16, timing));
    const media = await audio.convert({ opus: { bitrate: 96000 } });
    expect(media).toMatchObject({ ...timing, frames, fileRate: 48000 });
    // Being one frame late would be an error of 0.023 or more.
    const middle = (samples: number[] | Float32Array) => samples.slice(2000, -2000);
    const played = (await play(media)).map(middle);
    expect(largestError(played, stereo(frames, sampleRate).map(middle))).toBeLessThan(0.015);
    const bitrate = (media.chunks[0].bytes.length * 8) / 2;
    expect(bitrate).toBeGreaterThan(70000);
    expect(bitrate).toBeLessThan(130000);
  });

  test("as Opus leaves compressed media alone", async () => {
    const audio = audioOf(vorbisWem(3000).wem);
    expect(await audio.convert({ opus: { bitrate: 32000 } })).toEqual(await audio.convert({}));
  });

  test.each(["vorbis", "opus"] as const)("%s as FLAC rounds to 16 bits", async (codec) => {
    const audio = audioOf(makers[codec]());
    const media = await audio.convert({ flac: true, opus: { bitrate: 32000 } });
    expect(media.chunks[0].extension).toBe("flac");
    const { channels } = await audio.decode();
    expect(largestError(await play(media), channels)).toBeLessThanOrEqual(2 ** -16);
  });
});

test.each([
  [1500, 48000],
  [6000, 48000],
  [8000, 8000],
  [70001, 48000],
  [96000, 96000],
  [192000, 48000],
])("media at %i Hz is labelled %i Hz, with the same samples", async (sampleRate, fileRate) => {
  for (const wem of [pcmWem(stereo(900), 16, { sampleRate }), vorbisWem(900, { sampleRate }).wem]) {
    const media = await audioOf(wem).convert({});
    expect(media).toMatchObject({ sampleRate, fileRate });
    expect(largestError(await play(media), (await audioOf(wem).decode()).channels)).toBe(0);
  }
});

describe("downmix", () => {
  const half = Math.SQRT1_2;

  test.each([
    ["5.1", { mask: 0x60f }, [1, 0, half, 0, half, 0], [0, 1, half, 0, 0, half]],
    ["7.1", { mask: 0x63f }, [1, 0, half, 0, half, 0, half, 0], [0, 1, half, 0, 0, half, 0, half]],
    ["stereo with heights", { mask: 0x5003 }, [1, 0, half, 0], [0, 1, 0, half]],
    ["1.1", { mask: 0xc }, [half, 0], [half, 0]],
    ["four unnamed channels", {}, [1, 0, half, 0], [0, 1, 0, half]],
    ["ambisonics", { ambisonic: true }, [0.5, 0.5, 0, 0], [0.5, -0.5, 0, 0]],
  ])("of %s follows the table", async (_, options, left, right) => {
    const impulses = left.map((_gain, channel) => left.map((_, at) => (at === channel ? -1 : 0)));
    const played = await play(await audioOf(pcmWem(impulses, 16, options)).convert({}));
    const gains = played.map((samples) => samples.map((sample) => -sample));
    expect(largestError(gains, [left, right])).toBeLessThan(1e-6);
  });

  test.each([{}, { flac: true }, { opus: { bitrate: 64000 } }])(
    "never clips, with %o",
    async (options) => {
      const wem = pcmWem(Array(6).fill([0.75, -0.75]), 16, { mask: 0x60f });
      const peak = 0.75 * (1 + 2 * half);
      const played = await play(await audioOf(wem).convert(options));
      expect(largestError(played, Array(2).fill([peak, -peak]))).toBeLessThan(1e-6);
    },
  );
});

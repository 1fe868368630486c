import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../../compiler/model/diagnostics.ts";
import { readWem } from "../../../../compiler/read/media/index.ts";
import { audioOf } from "../../../support/wem-samples.ts";
import { vorbisWem } from "../../../support/wem-vorbis.ts";
import { adpcmWem, makeWem, opusWem, pcmWem, sine, u32 } from "../../../support/wem.ts";

const tone = sine(500, 0.5, 2000);
const extras = { loop: { start: 10, end: 1500 }, markers: [{ frame: 7, label: "hit" }] };
const [oggOpus] = (await audioOf(opusWem([[tone]])).convert({})).chunks;
const valid = {
  oggOpus: makeWem({ tag: 0x3040, channels: 1, extra: u32(2000, 0, 0) }, oggOpus.bytes),
  pcm: pcmWem([tone, tone], 16, extras),
  float: pcmWem([tone.slice(0, 50)], 32),
  ima: adpcmWem(
    "ima",
    1,
    [
      [1, 0, 20, 0],
      [9, 0, 3, 0],
    ],
    0x3a,
  ),
  platinum: adpcmWem(
    "platinum",
    2,
    [
      [1, 0, 2, 0, 3],
      [4, 0, 5, 0, 6],
    ],
    0x6a,
  ),
  vorbis: vorbisWem(2000, { channels: 2, ...extras }).wem,
  opus: opusWem([[tone]]),
  wideOpus: opusWem([[tone, tone], [tone]]),
};

function withFrames(wem: Buffer, frames: number) {
  const changed = Buffer.from(wem);
  changed.writeUint32LE(frames, 20 + 0x18);
  return changed;
}

test("the shape holds the loop, and the markers in time order", () => {
  const markers = [
    { frame: 900, label: "café" },
    { frame: 5, label: "" },
  ];
  const wem = pcmWem([tone], 24, { sampleRate: 32000, loop: { start: 3, end: 9999 }, markers });
  expect(audioOf(wem).shape).toEqual({
    codec: "pcm24",
    channels: 1,
    sampleRate: 32000,
    frames: 2000,
    loop: { start: 3, end: 2000 },
    markers: markers.toReversed(),
  });
});

test("the fingerprint follows the content", () => {
  const [first, same, other] = [0.5, 0.5, 0.25].map((x) =>
    audioOf(pcmWem([[x]], 16)).fingerprint(),
  );
  expect(same).toBe(first);
  expect(other).not.toBe(first);
});

test.each(Object.entries(valid))("%s cut off anywhere is a stub", (_, wem) => {
  const lengths = Array.from(wem, (_byte, length) => length);
  const kinds = lengths.map((length) => readWem(wem.subarray(0, length), "a.wem").kind);
  expect(new Set(kinds)).toEqual(new Set(["stub"]));
});

test("an impulse response is not audio", () => {
  expect(readWem(u32(0x20400, 0x80000, 48000, 0x3102), "a.wem")).toEqual({ kind: "notAudio" });
});

test.each([
  [makeWem({ tag: 0xfffc, channels: 2 }, u32(0)), "WARN_MEDIA_CODEC", /ATRAC9.*choose Vorbis/],
  [makeWem({ tag: 0x166, channels: 2 }, u32(0)), "WARN_MEDIA_CODEC", /XMA.*choose Vorbis/],
  [makeWem({ tag: 0x1234, channels: 2 }, u32(0)), "WARN_MEDIA_CODEC", /unknown codec 0x1234/],
  [Buffer.from("RIFX\0\0\0\x04WAVE"), "WARN_MEDIA_CODEC", /big-endian/],
  [makeWem({ tag: 0xfffe, channels: 0 }, u32(0)), "WARN_MEDIA_MALFORMED", /0 channels/],
  [makeWem({ tag: 0xffff, channels: 1 }, u32(0)), "WARN_MEDIA_MALFORMED", /too short/],
  [pcmWem([[]], 16), "WARN_MEDIA_MALFORMED", /no samples/],
  [withFrames(valid.vorbis, 2 ** 31), "WARN_MEDIA_MALFORMED", /the limit is 536870912/],
])("unusable media %# names the file and the cause", (wem, code, cause) => {
  expect(readWem(wem, "Media/7.wem")).toMatchObject({
    diagnostic: { code, file: "Media/7.wem", message: expect.stringMatching(cause) },
  });
});

test.each([
  [withFrames(valid.vorbis, 2 ** 27), /^clip.wem: .*of its 134217728 frames/],
  [withFrames(valid.opus, 2 ** 27), /^clip.wem: .*of its 134217728 frames/],
  [pcmWem([[0, NaN]], 32), /^clip.wem: .*frame 1 is not a number/],
  [pcmWem([[0, 2, -3e38]], 32), /^clip.wem: .*frame 2 is over 120 dB past full scale/],
  [adpcmWem("ima", 1, [[0, 0, 200]]), /^clip.wem: .*step size/],
])("corrupt data %# is an input error from every method", async (wem, message) => {
  const audio = audioOf(wem);
  for (const method of [audio.decode, audio.loudness, () => audio.convert({})]) {
    await expect(method()).rejects.toThrow(InputError);
    await expect(method()).rejects.toThrow(message);
  }
});

test.each(Object.entries(valid))("mutated %s gives audio or a diagnostic", async (_, wem) => {
  const place = fc.oneof(fc.nat(Math.min(wem.length, 130) - 1), fc.nat(wem.length - 1));
  const edits = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 });
  const options = fc.constantFrom(
    {},
    { flac: true },
    { opus: { bitrate: 64000 }, chunkSeconds: 1 },
  );
  const property = fc.asyncProperty(edits, options, async (changes, conversion) => {
    const mutant = Uint8Array.from(wem);
    for (const [at, value] of changes) mutant[at] = value;
    const result = readWem(mutant, "mutant.wem");
    if (result.kind === "unusable") expect(result.diagnostic.message).toMatch(/^mutant.wem: /);
    if (result.kind !== "audio") return;
    const { audio } = result;
    const outcome = await Promise.all([audio.decode(), audio.convert(conversion)]).catch((e) => e);
    if (outcome instanceof InputError) return void expect(outcome.message).toMatch(/^mutant.wem: /);
    const [decoded, converted] = outcome;
    expect(decoded.channels).toHaveLength(audio.shape.channels);
    expect(decoded.channels[0]).toHaveLength(converted.frames);
    expect(converted.frames).toBeLessThan(100_000);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

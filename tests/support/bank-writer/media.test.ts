import { expect, test } from "vitest";
import { nameToId as id } from "../../../compiler/model/names.ts";
import { readBank } from "../../../compiler/read/bank/index.ts";
import { readWem } from "../../../compiler/read/media/index.ts";
import { files, main } from "./read-back.ts";

const SAMPLES = Float32Array.of(0, 0.25, 0.5, -0.5, -1, 0.125, 0, 0);
const inBank = (file: string) => main.media.find((media) => media.id === id(file))?.bytes;
const loose = (file: string) => files[`Media/${id(file)}.wem`];

function audioOf(bytes: Uint8Array | undefined) {
  const result = readWem(bytes!, "test.wem");
  if (result.kind !== "audio") throw new Error(`The media was read as "${result.kind}".`);
  return result.audio;
}

test("stereo PCM in a bank, with its loop and markers", async () => {
  const audio = audioOf(inBank("rich.wav"));
  expect(audio.shape).toEqual({
    codec: "pcm16",
    channels: 2,
    sampleRate: 22_050,
    frames: 8,
    loop: { start: 2, end: 6 },
    markers: [
      { frame: 1, label: "go" },
      { frame: 5, label: "end" },
    ],
  });
  expect((await audio.decode()).channels).toEqual([SAMPLES, SAMPLES.toReversed()]);
});

test("streamed float media is loose and in no bank", async () => {
  const audio = audioOf(loose("streamed.wav"));
  expect(audio.shape).toMatchObject({ codec: "float32", sampleRate: 48_000 });
  expect((await audio.decode()).channels).toEqual([SAMPLES]);
  expect(main.sources.get(id("streamed.wav"))?.storage).toBe("streamed");
  expect(inBank("streamed.wav")).toBeUndefined();
});

test("prefetched media has only its start in the bank", () => {
  expect(main.sources.get(id("prefetched.wav"))?.storage).toBe("prefetched");
  expect(readWem(inBank("prefetched.wav")!, "test.wem").kind).toBe("stub");
  expect(audioOf(loose("prefetched.wav")).shape.frames).toBe(8);
});

test.each([
  ["English", "line.wav", 8],
  ["French", "ligne.wav", 1000],
])("the %s bank holds its own media", (language, file, frames) => {
  const bank = readBank(files[`${language}/Voice.bnk`], "Voice.bnk", "Voice");
  expect(bank.languageId).toBe(id(language));
  expect(bank.sources.get(id(file))?.languageSpecific).toBe(true);
  expect(bank.media.map((media) => [media.id, audioOf(media.bytes).shape.frames])).toEqual([
    [id(file), frames],
  ]);
});

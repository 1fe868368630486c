import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diskFile } from "../../../../compiler/read/input/disk.ts";
import { openLongPcm } from "../../../../compiler/read/media/long-pcm.ts";
import { readAudioFile } from "../../../../compiler/read/media/standard.ts";
import { encodeFloatWav } from "../../../../runtime-kernel/codecs/wav.ts";
import { writeWem } from "../../../support/bank-writer/index.ts";
import { folderOf, refusal } from "../../../support/inputs.ts";

const FRAMES = 1_100_000;
/** No sample comes twice, and FLAC cannot hold them, so conversion is quick. */
const channels = [1, -1].map((sign) =>
  new Float32Array(FRAMES).map((_, at) => (sign * (at + 2)) / 4),
);
const bytes = encodeFloatWav({ sampleRate: 48_000, channels });
const saved = (content) => join(folderOf({ "long.wav": content }), "long.wav");
const openLongWav = (path, file) =>
  openLongPcm({ kind: "standard", file, content: diskFile(path).locate!() });
const joined = (arrays) => Buffer.concat(arrays.map((each) => new Uint8Array(each.buffer)));

test("a long WAV file read in parts is the same as one read whole", async () => {
  const [long, whole] = [
    openLongWav(saved(bytes), "long.wav")!,
    await readAudioFile(bytes, "long.wav"),
  ];
  expect([long.shape, long.fingerprint()]).toEqual([whole.shape, whole.fingerprint()]);
  expect(joined((await long.decode()).channels).equals(joined(channels))).toBe(true);
  const [left, right] = await Promise.all(
    [long, whole].map((audio) => audio.convert({ chunkSeconds: 1.7 })),
  );
  const [ours, theirs] = [left, right].map(({ chunks }) =>
    joined(chunks.map((chunk) => chunk.bytes)),
  );
  expect(ours.equals(theirs)).toBe(true);
});

test("one that changes under a conversion is refused", async () => {
  const path = saved(bytes);
  const long = openLongWav(path, "long.wav")!;
  writeFileSync(path, Buffer.concat([bytes, Buffer.alloc(8)]));
  expect((await refusal(long.convert({}))).message).toContain("changed while it was being read");
});

test("one that is cut short, or has a large chunk beside its samples, is left to the usual reader", () => {
  const junk = Buffer.alloc(2_000_008);
  junk.write("JUNK");
  junk.writeUint32LE(2_000_000, 4);
  const before = Buffer.concat([bytes.subarray(0, 36), junk, bytes.subarray(36)]);
  for (const content of [bytes.subarray(0, -100), before, Buffer.concat([bytes, junk])]) {
    expect(openLongWav(saved(content), "long.wav")).toBeUndefined();
  }
});

test("a long WEM file is read in parts too, from the middle of another file", async () => {
  const wem = writeWem({ samples: channels, format: "float32", loopPoints: { start: 5, end: 99 } });
  const file = saved(Buffer.concat([Buffer.alloc(100, 1), wem, Buffer.alloc(100, 1)]));
  const content = { file, offset: 100, length: wem.length };
  const long = openLongPcm({ kind: "wem", file: "long.wem", content })!;
  const whole = await readAudioFile(wem, "long.wem");
  expect([long.shape, long.fingerprint()]).toEqual([whole.shape, whole.fingerprint()]);
  expect(joined((await long.decode()).channels).equals(joined(channels))).toBe(true);
  expect(await long.loudness()).toBe(await whole.loudness());
});

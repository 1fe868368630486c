import { expect, test } from "vitest";
import { decodeShortOpus } from "../../../../compiler/read/media/opus-decoder.ts";
import { encodeOpus } from "../../../../compiler/read/media/opus-encoder.ts";
import { windowsOver } from "../../../../compiler/read/media/sample-windows.ts";
import { decodeOgg } from "../../../../runtime-kernel/codecs/ogg.ts";

async function opusOf(steps: number[], bitrate: number, frames = 3000) {
  const channels = steps.map((step) =>
    Float32Array.from({ length: frames }, (_, at) => Math.sin(at * step) / 2),
  );
  const seams = [0, frames].map((frame) => ({ frame, boosted: false, nudges: [0, 0] }));
  const windows = windowsOver({ sampleRate: 48_000, channels });
  return (await encodeOpus(windows, { bitrate, seams, starts: [0] })).cut(0, frames, 48_000).bytes;
}

test("the kept decoder gives what a new one does, whatever it has decoded before", async () => {
  const files = [
    await opusOf([0.1], 64_000),
    await opusOf([0.02], 8000),
    await opusOf([0.3, 0.05], 96_000),
    await opusOf([0.04, 0.07], 12_000),
  ];
  const both = [...files, ...files.toReversed()];
  const kept = await Promise.all(both.map(decodeShortOpus));
  for (const [index, file] of both.entries())
    expect(kept[index]).toEqual((await decodeOgg(file)).channels);
});

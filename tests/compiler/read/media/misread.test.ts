import { expect, test } from "vitest";
import { writeTitle, writeWem } from "../../../support/bank-writer/index.ts";
import { folderOf, level } from "../../../support/inputs.ts";
import { playable, sampleAt, saveLibrary } from "../../../support/libraries.ts";

test.each([0, 7])(
  "a stream's start, then the whole, then %i bytes plays whole",
  async (padding) => {
    const ramp = Float32Array.from({ length: 24_000 }, (_, frame) => frame / 32_768);
    const files = writeTitle({ events: { go: { samples: [ramp, ramp], storage: "streamed" } } });
    const wem = Object.keys(files).find((path) => path.endsWith(".wem"))!;
    files[wem] = Buffer.concat([files[wem].subarray(0, 9652), files[wem], Buffer.alloc(padding)]);
    const left = await (await playable(folderOf(files))).render(["0 post go"]);
    expect(left.subarray(0, ramp.length)).toEqual(ramp);
  },
);

test("44 channels are folded down", async () => {
  const samples = Array.from({ length: 44 }, (_, channel) => level(channel === 43 ? 0.5 : 0));
  const { render, codes } = await playable(folderOf(writeTitle({ events: { go: { samples } } })));
  expect(codes).toEqual([]);
  expect((await render(["0 post go"]))[240]).toBeCloseTo(0.5 * Math.SQRT1_2, 5);
});

test.each([0, 100])("a WAV file whose loop is only frame %i loops whole", async (start) => {
  const ramp = Float32Array.from({ length: 4800 }, (_, frame) => frame / 32_768);
  const wav = writeWem({ samples: [ramp, ramp], loopPoints: { start, end: start + 1 } });
  const nodes = { hum: { type: "sound", mediaId: "hum", loop: true } };
  const library = { media: { hum: "hum.wav" }, events: { go: "hum" }, nodes };
  const { render } = await playable(saveLibrary(library, { "hum.wav": wav }));
  expect(sampleAt(await render(["0 post go"], { seconds: 1 }), 0.75)).toBe(ramp[2400]);
});

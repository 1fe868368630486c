import { memoryUsed } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { fourLayers } from "../../../support/layers.ts";
import { RATE } from "../../../support/rig.ts";

const SECONDS = 600;

/** Stands in for 920 MB of input: ten minutes at the media's first level, cut as the compiler asks. */
async function stretched(audio, { chunkSeconds }) {
  const frames = Math.round(chunkSeconds * RATE);
  const samples = new Float32Array(frames).fill((await audio.decode()).channels[0][0]);
  const bytes = encodeFloatWav({ sampleRate: RATE, channels: [samples, samples] });
  const chunks = Array(Math.ceil(SECONDS / chunkSeconds)).fill({
    bytes,
    extension: "wav",
    skip: 0,
    frames,
  });
  return { ...audio.shape, fileRate: RATE, frames: frames * chunks.length, chunks };
}

test("ten minutes of four stereo layers never hold 8 MB", async () => {
  const score = fourLayers(6, { sourceDuration: SECONDS });
  const title = await compiled({ events: { score } }, { convert: stretched });
  const audio = title.start();
  await audio.load(title.Events.score);
  audio.post(title.Events.score);

  const { media } = audio.engine;
  const deliver = media.deliver.bind(media);
  let peak = 0;
  media.deliver = (...delivery) => {
    deliver(...delivery);
    const held = [...media.decoded.values()].flat();
    peak = Math.max(
      peak,
      held.reduce((sum, samples) => sum + samples.byteLength, 0),
    );
  };
  for (let second = 0; second < SECONDS; second += 10) {
    const [left] = await audio.step(10);
    expect(left.every((sample) => sample === (0.25 * 15) / 16)).toBe(true);
  }
  await audio.step(1);
  expect(peak).toBeGreaterThan(await memoryUsed(audio));
  expect(peak).toBeLessThan(8_000_000);
  expect(audio.diagnostics).toEqual([]);
});

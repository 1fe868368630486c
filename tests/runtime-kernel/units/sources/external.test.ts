import { postExternal } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { AudioBuffer } from "node-web-audio-api";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { runs } from "../../../support/rig.ts";

const flat = (level: number, frames = 100, sampleRate = 48_000) => ({
  sampleRate,
  channels: [0, 1].map(() => new Float32Array(frames).fill(level)),
});

async function stage() {
  const children = [{ external: "name" }, { external: "rank", volume: -20 }];
  const title = await compiled({
    events: {
      say: { external: "name" },
      both: { kind: "randomSequence", order: "sequence", continuous: true, children },
    },
  });
  const audio = title.start();
  const hear = async () => runs((await audio.step(256 / 48_000))[0]);
  return { audio, hear, ...title.Events, ...title.ExternalSources } as any;
}

test("each source plays its own audio, through its sound's properties", async () => {
  const { audio, hear, both, name, rank } = await stage();
  const supplied = flat(0.5);
  postExternal(audio, both, [
    [name, supplied],
    [rank, supplied],
  ]);
  expect(await hear()).toEqual([
    [0.5, 100],
    [0.05, 100],
    [0, 56],
  ]);
  expect(audio.diagnostics).toEqual([]);
});

test("posts that overlap keep their own audio, which may be an AudioBuffer", async () => {
  const { audio, hear, say, name } = await stage();
  const buffer = new AudioBuffer({ length: 200, numberOfChannels: 2, sampleRate: 48_000 });
  buffer.copyToChannel(new Float32Array(200).fill(0.2), 0);
  postExternal(audio, say, [[name, flat(0.1)]]);
  postExternal(audio.emitter(), say, [[name, buffer]]);
  expect(await hear()).toEqual([
    [0.3, 100],
    [0.2, 100],
    [0, 56],
  ]);
});

test("audio plays at its own rate, and what is not finite is silence", async () => {
  const { audio, say, name } = await stage();
  postExternal(audio, say, [[name, flat(0.5, 200, 96_000)]]);
  postExternal(audio, say, [[name, flat(NaN)]]);
  const [left] = await audio.step(256 / 48_000);
  // A resampled edge rings for six frames.
  expect(runs(left.subarray(6, 94))).toEqual([[0.5, 88]]);
  expect(left[99]).toBeGreaterThan(0.25);
  expect(runs(left.subarray(100))).toEqual([[0, 156]]);
  expect(() => postExternal(audio, say, [[name, flat(1, 1, 0)]])).toThrow("sample rate is 0");
});

test("a sound waits for its URL, or fails with it", async () => {
  const { audio, hear, say, name } = await stage();
  const url = `data:audio/wav;base64,${Buffer.from(encodeFloatWav(flat(0.5))).toString("base64")}`;
  postExternal(audio, say, [[name, url]]);
  expect(await hear()).toEqual([
    [0.5, 100],
    [0, 156],
  ]);

  const playing = postExternal(audio, say, [[name, "data:,not-audio"]]);
  expect(await playing.ended).toBe("failed");
  expect(audio.diagnostics).toMatchObject([{ code: "ERR_MEDIA_LOAD", event: "say" }]);
});

test("a source with no audio is reported, and the rest plays", async () => {
  const { audio, hear, both, rank } = await stage();
  postExternal(audio, both, [[rank, flat(0.5)]]);
  expect(await hear()).toEqual([
    [0.05, 100],
    [0, 156],
  ]);
  expect(audio.diagnostics).toMatchObject([{ code: "WARN_EXTERNAL_SOURCE", event: "both" }]);
});

import { loadWith, memoryUsed, setLanguage, setMemoryBudget, unload } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { bank, localised, sound } from "bankroll/v2";
import { expect, test } from "vitest";
import {
  clip,
  master,
  nextId,
  playing,
  RATE,
  rig,
  runs,
  samplesOf,
  steady,
} from "../../support/rig.ts";

const FRAMES = 4800;
const BYTES = FRAMES * 8;
const events = (count) => Array.from({ length: count }, () => playing(steady(0.5, FRAMES)));
const fileOf = (event) => event.actions[0].node.source.file;

/** An engine that notes each file it reads. */
function counting() {
  const reads: string[] = [];
  const channels = [samplesOf(FRAMES, () => 0.5), samplesOf(FRAMES, () => 0.5)];
  const media = (file) => (reads.push(file), encodeFloatWav({ sampleRate: RATE, channels }));
  return Object.assign(rig({ media }), { reads });
}

test("loads and posts share one read", async () => {
  const audio = counting();
  const [event] = events(1);
  audio.post(event);
  await Promise.all([audio.load(event), audio.load(event), audio.finish()]);
  expect(audio.reads).toHaveLength(1);
});

test("unload frees what no other loaded event shares, and lets a sound finish", async () => {
  const audio = counting();
  const [own, shared] = events(2);
  const sharer = playing(shared.actions[0].node);
  await audio.load(bank([own, shared]), sharer);
  audio.post(own);
  await unload(audio, own, shared, events(1)[0]);
  expect(await memoryUsed(audio)).toBe(BYTES);
  expect(runs((await audio.finish())[0])[0]).toEqual([0.5, FRAMES]);

  await unload(audio, sharer);
  expect(await memoryUsed(audio)).toBe(0);
  audio.post(own);
  expect(runs((await audio.finish())[0])).toContainEqual([0.5, FRAMES]);
  expect(audio.diagnostics).toEqual([]);
});

test("a load straight after an unload holds", async () => {
  const audio = counting();
  const [event] = events(1);
  await audio.load(event);
  await Promise.all([unload(audio, event), audio.load(event)]);
  expect(await memoryUsed(audio)).toBe(BYTES);
});

test("unload frees a language that is no longer chosen", async () => {
  const audio = rig({ language: "French" });
  const variants = ["English", "French"].map(
    (name) => [name, clip([new Float32Array(9)])] as const,
  );
  const line = playing(sound({ id: nextId(), bus: master, source: localised({ variants }) }));
  await audio.load(line);
  setLanguage(audio, "English");
  await unload(audio, line);
  expect(await memoryUsed(audio)).toBe(0);
});

test("what is loaded follows a change of language, and the old one can be evicted", async () => {
  const audio = rig({ language: "French" });
  const variants = [
    ["English", clip([new Float32Array(10)])],
    ["French", clip([new Float32Array(100)])],
  ] as const;
  await audio.load(playing(sound({ id: nextId(), bus: master, source: localised({ variants }) })));
  setLanguage(audio, "English");
  setMemoryBudget(audio, 0);
  await audio.step(1.5);
  expect(await memoryUsed(audio)).toBe(10 * 4);
});

test("a budget evicts what was played longest ago, and never what was loaded", async () => {
  const audio = counting();
  const [loaded, first, second, third] = events(4);
  setMemoryBudget(audio, 3 * BYTES);
  await audio.load(loaded);
  const play = async (...posted) => {
    for (const event of posted) {
      audio.post(event);
      await audio.step(1.5);
    }
  };
  await play(first, second, first, third);
  expect(await memoryUsed(audio)).toBe(3 * BYTES);
  audio.reads.length = 0;
  await play(loaded, first, third, second);
  expect([audio.reads, audio.diagnostics]).toEqual([[fileOf(second)], []]);
  expect(() => setMemoryBudget(audio, NaN)).toThrow(RangeError);
});

test("by default, 64 MB of what was played stay beside all that was loaded", async () => {
  const MEGABYTES_16 = 4_000_000;
  let reads = 0;
  const large = () => {
    const obtain = async () => (reads++, [new Float32Array(1)]);
    const source = Object.assign(clip([new Float32Array(1)], { frames: MEGABYTES_16 }), { obtain });
    return playing(sound({ id: nextId(), bus: master, source }));
  };
  const audio = rig();
  const played = Array.from({ length: 6 }, large);
  await audio.load(large());
  for (const event of played) {
    const playing = audio.post(event);
    await audio.step(0.1);
    playing.stop();
  }
  await audio.step(1.5);
  expect(await memoryUsed(audio)).toBe(16e6 + 64e6);
  await audio.load(...played.slice(2));
  expect(reads).toBe(7);
});

test("a load holds although the engine has just evicted its media", async () => {
  const audio = counting();
  const [event] = events(1);
  setMemoryBudget(audio, 0);
  audio.post(event);
  await audio.step(0.5);
  // Rendered directly, so that the game thread has not yet heard of the eviction.
  while (audio.engine.media.decoded.size) audio.engine.render();
  await audio.load(event);
  expect(await memoryUsed(audio)).toBe(BYTES);
});

test("loadWith reports progress", async () => {
  const seen: number[] = [];
  await loadWith(counting(), events(4), { onProgress: (fraction) => seen.push(fraction) });
  expect(seen).toEqual([0, 0.25, 0.5, 0.75, 1]);
});

test("an aborted load rejects, and reads no further", async () => {
  const audio = counting();
  const controller = new AbortController();
  const onProgress = (fraction) => fraction && controller.abort(new Error("left the level"));
  await expect(
    loadWith(audio, events(40), { onProgress, signal: controller.signal }),
  ).rejects.toThrow("left the level");
  await audio.step(0);
  expect(audio.reads.length).toBeLessThan(13);
});

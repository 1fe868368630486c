import { at, hold, memoryUsed, setLanguage, setMemoryBudget, unload } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { bank, localised, sound } from "bankroll/v2";
import fc from "fast-check";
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

const FRAMES = 480;
const BYTES = FRAMES * 8;
const channels = [0, 1].map(() => samplesOf(FRAMES, () => 0.5));
const [one, two, three] = [0, 1, 2].map(() => playing(steady(0.5, FRAMES)));
const [cave, forest] = [bank([one, two]), bank([two, three])];

/** An engine that notes each file it reads, and whose disk can fail. */
function start() {
  const disk = { reads: 0, broken: false };
  async function media() {
    disk.reads++;
    if (disk.broken) throw new Error("no disk");
    return encodeFloatWav({ sampleRate: RATE, channels });
  }
  const audio = rig({ media, language: "English" });
  const files = async () => (await audio.step(0), (await memoryUsed(audio)) / BYTES);
  return { audio, disk, files };
}

test("two zones share a bank until both have released it, however often one does", async () => {
  const { audio, disk, files } = start();
  const [first, second] = [hold(audio, cave), hold(audio, cave, forest)];
  await Promise.all([first.loaded, second.loaded]);
  await second.release();
  await second.release();
  expect([await files(), disk.reads]).toEqual([2, 3]);
  await first.release();
  expect(await files()).toBe(0);
});

test("what the next zone's hold shares is not read again, though the release comes first", async () => {
  const { audio, disk, files } = start();
  const first = hold(audio, cave);
  await first.loaded;
  void first.release();
  await hold(audio, forest).loaded;
  expect([await files(), disk.reads]).toEqual([2, 3]);
});

test("in any order of calls, an event's media stays just while it is loaded or held", async () => {
  const items = [one, two, three, cave, forest];
  const eventsOf = (item) => item.events ?? [item];
  const step = fc.tuple(fc.constantFrom("hold", "release", "load", "unload", "wait"), fc.nat(4));
  const property = fc.asyncProperty(
    fc.array(step, { maxLength: 14, size: "max" }),
    async (steps) => {
      const { audio, files } = start();
      const loaded = new Set();
      const holds: [ReturnType<typeof hold>, unknown[]][] = [];
      const calls: unknown[] = [];
      for (const [call, index] of steps) {
        const item = items[index];
        if (call === "hold") holds.push([hold(audio, item), eventsOf(item)]);
        if (call === "release") calls.push(holds.splice(index % holds.length, 1)[0]?.[0].release());
        if (call === "load")
          calls.push(audio.load(item), ...eventsOf(item).map((event) => loaded.add(event)));
        if (call === "unload")
          calls.push(unload(audio, item), ...eventsOf(item).map((event) => loaded.delete(event)));
        if (call === "wait") await (index % 2 ? files() : undefined);
      }
      await Promise.all([...calls, ...holds.map(([{ loaded: done }]) => done)]);
      expect(await files()).toBe(
        new Set([...loaded, ...holds.flatMap(([, events]) => events)]).size,
      );
      for (const event of [one, two, three]) audio.post(event);
      expect(
        runs((await audio.finish())[0]).reduce((sum, [level, frames]) => sum + level * frames, 0),
      ).toBe(1.5 * FRAMES);
    },
  );
  await fc.assert(property, { numRuns: 60, seed: 1 });
});

test("the budget evicts nothing that is held", async () => {
  const { audio, files } = start();
  setMemoryBudget(audio, 0);
  await hold(audio, cave).loaded;
  audio.post(three);
  await audio.step(2);
  expect(await files()).toBe(2);
});

test("after a failure the next hold tries again, and the failed one still counts", async () => {
  const { audio, disk, files } = start();
  disk.broken = true;
  const failed = hold(audio, one);
  await expect(failed.loaded).rejects.toMatchObject({ code: "ERR_MEDIA_LOAD" });
  disk.broken = false;
  const next = hold(audio, one);
  await next.loaded;
  await next.release();
  expect(await files()).toBe(1);
  await failed.release();
  expect(await files()).toBe(0);
});

test("a hold follows the language, and its release frees each", async () => {
  const { audio, disk, files } = start();
  const source = localised({
    variants: [
      ["English", clip(channels)],
      ["French", clip(channels)],
    ],
  });
  const held = hold(audio, playing(sound({ id: nextId(), bus: master, source })));
  await held.loaded;
  setLanguage(audio, "French");
  await files();
  expect(disk.reads).toBe(2);
  await held.release();
  expect(await files()).toBe(0);
});

test("an unload inside `at` cannot take media from a later hold", async () => {
  const { audio, files } = start();
  await audio.load(one);
  await at(audio, 0.1, () => unload(audio, one));
  await hold(audio, one).loaded;
  await audio.step(0.2);
  expect(await files()).toBe(1);
});

test("a sound plays on past the release, and a release after disposal resolves", async () => {
  const { audio } = start();
  const [held, last] = [hold(audio, one), hold(audio, two)];
  await held.loaded;
  audio.post(one);
  await held.release();
  expect(runs((await audio.finish())[0])[0]).toEqual([0.5, FRAMES]);
  await audio.dispose();
  await expect(Promise.all([last.release(), hold(audio, three).loaded])).resolves.toHaveLength(2);
});

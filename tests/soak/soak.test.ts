import { queryObjects } from "node:v8";
import { expect, test } from "vitest";
import { Bus } from "../../runtime-kernel/engine/bus.ts";
import { compiled } from "../support/compiled.ts";
import { memory, startSoak } from "./soak.ts";
import { soakTitle } from "./title.ts";

const POSTS = 4000;

test("a busy game leaves nothing behind, and every promise settles", async () => {
  const title = await compiled(soakTitle);
  const soak = startSoak(title, (file) => title.program.mediaFiles.get(file), 1);
  const warm = { ...(await soak.play(POSTS)), ...memory() };
  const last = { ...(await soak.play(POSTS)), ...memory() };

  expect(warm.meanVoices).toBeGreaterThan(10);
  expect(last.meanVoices).toBeLessThan(1.2 * warm.meanVoices);
  // A voice is some 60 objects, so keeping one in every sixty posts fails this.
  expect(last.objects - warm.objects).toBeLessThan(POSTS);
  // About 30 are in the mix. The rest were those of rooms and listeners that have gone.
  expect(queryObjects(Bus, { format: "count" })).toBeLessThan(60);
  expect(warm.wasmMegabytes).toBeGreaterThan(0);
  expect(last.wasmMegabytes).toBeLessThan(1.1 * warm.wasmMegabytes);
  expect(await soak.finish()).toEqual([]);
  expect(soak.counts.ended).toBe(2 * POSTS);
});

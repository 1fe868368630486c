import { setLanguage } from "bankroll";
import { bank, play } from "bankroll/v2";
import { expect, test, vi } from "vitest";
import { Linker } from "../../../runtime-kernel/host/linker.ts";
import { compiled } from "../../support/compiled.ts";
import { eventOf, playing, RATE, rig, samplesOf, steady } from "../../support/rig.ts";

test("each record is sent once, and a lazy reference can close a cycle", () => {
  const first = { kind: "node", next: () => second };
  const second = { kind: "node", next: first };
  const linker = new Linker();
  expect(linker.encode(["post", first]).map((text) => JSON.parse(text)[0])).toEqual([
    "define",
    "define",
    "post",
  ]);
  expect(linker.encode(["post", second])).toEqual(['["post",{"$record":1}]']);
});

test("a large graph crosses in slices, and the command waits for all of it", async () => {
  const audio = rig();
  const post = vi.spyOn(audio.session.transport, "post");
  const silent = steady(0, 1);
  const filler = Array.from({ length: 2000 }, (_, id) => playing({ ...silent, id }));
  const loading = audio.load(bank(filler));
  audio.post(eventOf(play({ node: steady(0.5, 10) })));
  await loading;
  const sizes = post.mock.calls.map(([message]) => message.map(([text]) => text).join("").length);
  expect(sizes.filter((size) => size > 30_000).length).toBeGreaterThan(5);
  expect(Math.max(...sizes)).toBeLessThan(64_000);
  expect((await audio.step(1 / RATE))[0][0]).toBe(0.5);
});

test("dispose settles everything, and later calls do nothing", async () => {
  const audio = rig();
  const event = playing(steady(1, RATE, { loops: 0 }));
  const { ended } = audio.post(event);
  await audio.step(0.01);
  await audio.dispose();
  expect(await ended).toBe("stopped");
  expect(await audio.post(event).ended).toBe("refused");
  await audio.load(event);
  await audio.flush();
});

test("the game picks a language, and loads only that one's media", async () => {
  const line = (level) => ({ samples: [0, 1].map(() => samplesOf(64, () => level)) });
  const { Events, start, program } = await compiled({
    events: { hello: { localised: { "English(US)": line(0.25), French: line(0.5) } } },
  });
  const media = vi.fn((file) => program.mediaFiles.get(file));
  const audio = start({ language: "French", media });
  await audio.load(Events.hello);
  audio.post(Events.hello);
  expect((await audio.step(128 / RATE))[0][0]).toBe(0.5);
  expect(media).toHaveBeenCalledTimes(1);

  setLanguage(audio, "English(US)");
  audio.post(Events.hello);
  expect((await audio.step(128 / RATE))[0][0]).toBe(0.25);
  expect(media).toHaveBeenCalledTimes(2);
});

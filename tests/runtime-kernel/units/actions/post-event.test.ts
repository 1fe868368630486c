import { expect, test } from "vitest";
import { runs } from "../../../support/rig.ts";
import { level, timeline } from "../../../support/timeline.ts";

const posts = (event: string | number, delay = 0) => ({ kind: "postEvent" as const, event, delay });
const blip = { kind: "play" as const, node: "blip" };
const doubling = Array.from({ length: 30 }, (_, depth) => [
  `double${depth}`,
  depth < 29 ? [posts(`double${depth + 1}`), posts(`double${depth + 1}`)] : [],
]);

const { title, start } = await timeline({
  nodes: [level("blip", 0.25, 100)],
  events: {
    restart: [{ kind: "stop", target: "blip" }, blip],
    later: [posts("restart", 0.01)],
    twice: [posts("inner"), posts("inner")],
    inner: [blip],
    pulse: [blip, posts("pulse", 0.01)],
    ping: [posts("pong"), blip],
    pong: [posts("ping")],
    swarm: [posts("swarm", 0.001), posts("swarm", 0.002)],
    lost: [blip, posts(12_345)],
    ...Object.fromEntries(doubling),
  },
});

test("a posted event performs its actions after the delay, within the same handle", async () => {
  const { post, render } = start();
  const playing = post(0, "later");
  expect(runs(await render(1000))).toEqual([
    [0, 480],
    [0.25, 100],
    [0, 420],
  ]);
  expect(await playing.ended).toBe("finished");
});

test("posting one event twice is no cycle", async () => {
  const { post, render } = start();
  post(0, "twice");
  expect(runs(await render(200))).toEqual([
    [0.5, 100],
    [0, 100],
  ]);
});

test("a cycle with a delay repeats until it is stopped", async () => {
  const { on, post, render } = start();
  const playing = post(0, "pulse");
  on(700, () => playing.stop());
  expect(runs(await render(2000))).toEqual([
    [0.25, 100],
    [0, 380],
    [0.25, 100],
    [0, 1420],
  ]);
  expect(await playing.ended).toBe("stopped");
});

test("a cycle with no delay is cut with a warning, and the rest plays once", async () => {
  const { post, render } = start();
  post(0, "ping");
  expect(runs(await render(200, ["WARN_EVENT_CYCLE"]))).toEqual([
    [0.25, 100],
    [0, 100],
  ]);
});

test.each(["swarm", "double0"])(
  "%s multiplies, and is halted while the rest plays",
  async (name) => {
    const { audio, post, render } = start();
    post(0, name);
    post(4000, "inner");
    expect(runs(await render(4500, ["WARN_EVENT_CYCLE"]))).toEqual([
      [0, 4000],
      [0.25, 100],
      [0, 400],
    ]);
    expect(audio.idle).toBe(true);
  },
);

test("posting an event that no bank holds is reported", () => {
  expect(title.reportOf("lost")).toMatchObject({
    support: "partial",
    reasons: ["WARN_MISSING_OBJECT"],
  });
});

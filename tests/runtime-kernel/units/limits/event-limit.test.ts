import { at } from "bankroll";
import { event, eventLimit, play } from "bankroll/v2";
import { expect, test } from "vitest";
import { nextId, RATE, rig, runs, steady } from "../../../support/rig.ts";

function limited(rules, frames = 100) {
  const id = nextId();
  const actions = [eventLimit({ id, ...rules, actions: [play({ node: steady(1, frames) })] })];
  return event({ id, name: "limited", actions });
}

/** Posts at each frame, on the emitter of that number, and returns the output and the endings. */
async function posted(record, posts: [frame: number, emitter: number][]) {
  const audio = rig();
  await audio.load(record);
  const emitters = [audio.emitter(), audio.emitter()];
  const handles = posts.map(([frame, on]) =>
    at(audio, frame / RATE, () => emitters[on].post(record)),
  );
  const [left] = await audio.step(500 / RATE);
  expect(audio.diagnostics).toEqual([]);
  return { heard: runs(left), endings: await Promise.all(handles.map(({ ended }) => ended)) };
}

test("posts past an instance limit are dropped until one ends", async () => {
  const { heard, endings } = await posted(limited({ instances: 2 }), [
    [0, 0],
    [10, 0],
    [20, 0],
    [105, 0],
  ]);
  expect(heard).toEqual([
    [1, 10],
    [2, 90],
    [1, 5],
    [2, 5],
    [1, 95],
    [0, 295],
  ]);
  expect(endings).toEqual(["finished", "finished", "refused", "finished"]);
});

test("a cooldown runs from the last post that was let through", async () => {
  const { endings } = await posted(limited({ cooldown: 200 / RATE }, 10), [
    [0, 0],
    [199, 0],
    [200, 0],
    [399, 0],
  ]);
  expect(endings).toEqual(["finished", "refused", "finished", "refused"]);
});

test.each([{ instances: 1 }, { cooldown: 1 }])(
  "%o counts each emitter unless global",
  async (rule) => {
    const posts: [number, number][] = [
      [0, 0],
      [1, 1],
    ];
    expect((await posted(limited(rule), posts)).endings[1]).toBe("finished");
    expect((await posted(limited({ ...rule, global: true }), posts)).endings[1]).toBe("refused");
  },
);

test("inside another event, it drops only its own actions and counts only while they play", async () => {
  const [gate] = limited({ instances: 1 }).actions;
  const bed = play({ node: steady(4, 400) });
  const later = (frame) => ({ ...gate, delay: frame / RATE });
  const outer = event({ id: nextId(), name: "outer", actions: [gate, gate, bed, later(200)] });
  const { heard, endings } = await posted(outer, [[0, 0]]);
  expect(heard).toEqual([
    [5, 100],
    [4, 100],
    [5, 100],
    [4, 100],
    [0, 100],
  ]);
  expect(endings).toEqual(["finished"]);
});

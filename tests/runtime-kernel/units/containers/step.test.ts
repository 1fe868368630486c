import { expect, test } from "vitest";
import { level, list, render, renderNode, text } from "./support.ts";

const three = (settings = [{}, {}, {}]) =>
  [0.1, 0.2, 0.3].map((value, index) => level(value, 10, settings[index]));
const posts = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [index * 20, "play"]));

async function picks(node, count: number) {
  const { heard } = await renderNode(node, count * 20, posts(count));
  return heard.filter(([value]) => value).map(([value]) => Math.round(value * 10));
}

test("a sequence restarts, or runs back without repeating its ends", async () => {
  expect(await picks(list(three()), 7)).toEqual([1, 2, 3, 1, 2, 3, 1]);
  expect(await picks(list(three(), { reversesAtEnd: true }), 7)).toEqual([1, 2, 3, 2, 1, 2, 3]);
});

test.each([
  [true, "0.1x10 0x10 0.2x10 0x10"],
  [false, "0.1x10 0x10 0.1x10 0x10"],
])("with global history %s, two emitters play %s", async (globalHistory, expected) => {
  const post = (audio, { Events }) => audio.emitter().post(Events.play);
  const node = list(three(), { globalHistory });
  expect(text(await renderNode(node, 40, { 0: post, 20: post }))).toBe(expected);
});

test("random picks follow their weights", async () => {
  const children = three([{ weight: 10 }, { weight: 30 }, { weight: 60 }]);
  const found = await picks(list(children, { order: "random", avoidRepeats: 0 }), 1000);
  for (const [index, share] of [0.1, 0.3, 0.6].entries()) {
    expect(found.filter((pick) => pick === index + 1).length / 1000).toBeCloseTo(share, 1);
  }
});

test("avoiding more repeats than there are children leaves one choice", async () => {
  const found = await picks(list(three(), { order: "random", avoidRepeats: 9 }), 30);
  expect(new Set(found.slice(0, 3)).size).toBe(3);
  expect(found.slice(3)).toEqual(found.slice(0, -3));
});

test("a shuffle uses each child before any again, and never twice running", async () => {
  const found = await picks(list(three(), { order: "shuffle", avoidRepeats: 0 }), 60);
  for (let at = 0; at < 60; at += 3) expect(found.slice(at, at + 3).sort()).toEqual([1, 2, 3]);
  expect(found.some((pick, at) => pick === found[at - 1])).toBe(false);
});

const set =
  (value: string) =>
  (audio, { Switches, Events }) => {
    audio.setSwitch(Switches.floor[value]);
    audio.post(Events.play);
  };

test("a switch plays all of a case, nothing for an empty one, and else its default", async () => {
  const [one, two, four] = [0.1, 0.2, 0.4].map((value) => level(value, 10));
  const cases = { wood: one, metal: [two, four], air: [] };
  const play = { kind: "switch", group: "floor", defaultValue: "wood", cases };
  const script = { 0: "play", 20: set("metal"), 40: set("air"), 60: set("ice") };
  const result = await render({ switches: { floor: ["ice"] }, events: { play } }, 80, script);
  expect(text(result)).toBe("0.1x10 0x10 0.6x10 0x30 0.1x10 0x10");
});

test("a first-only child plays only on the first post after a change", async () => {
  const first = level(0.4, 10, { onSwitch: { firstOnly: true } });
  const cases = { wood: [level(0.1, 10), first], metal: level(0.2, 10) };
  const script = { 0: set("wood"), 20: "play", 40: set("metal"), 60: set("wood") };
  const result = await renderNode({ kind: "switch", group: "floor", cases }, 80, script);
  expect(text(result)).toBe("0.5x10 0x10 0.1x10 0x10 0.2x10 0x10 0.5x10 0x10");
});

test("nested step containers each keep their place, and name no continuous unit", async () => {
  const node = { kind: "blend", children: [list([list(three()), level(0.4, 10)]), level(0.1, 10)] };
  expect(await picks(node, 4)).toEqual([2, 5, 3, 5]);
  const { title } = await renderNode(node, 1);
  expect(title.code).not.toMatch(/continuous|Transition|trackedBlend|firstOnly/);
});

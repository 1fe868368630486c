import { at } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { heard, held, levelAt, onLeft, onRight } from "../../../support/mixing.ts";

const volume = { value: -20, random: { min: -10, max: 10 } };

/** The level of each side, at the given times. */
async function levelsOf(node, times: number[]) {
  const title = await compiled({ nodes: [node], events: { go: "played" } });
  const sides = await heard(title, 0.2, (audio) => {
    for (const time of [0, 0.1]) at(audio, time, () => audio.post(title.Events.go));
  });
  return times.map((time) => sides.map((side) => levelAt(side, time)));
}

const layers = (settings = {}) => ({
  kind: "blend",
  name: "played",
  children: [onLeft(0.05), onRight(0.05)].map((layer) => ({ ...layer, ...settings })),
});

test.each([
  ["container", { ...layers(), volume }],
  ["actor-mixer", { kind: "actorMixer", volume, children: [layers()] }],
])("the layers of one play share the draw of their %s", async (_, node) => {
  const [first, second] = await levelsOf(node, [0.01, 0.11]);
  expect(first[1]).toBe(first[0]);
  expect(second[1]).toBe(second[0]);
  expect(second[0]).not.toBe(first[0]);
  for (const [level] of [first, second]) expect(Math.abs(level + 20)).toBeLessThanOrEqual(10);
});

test("layers with randomisers of their own draw apart", async () => {
  const [[left, right]] = await levelsOf(layers({ volume }), [0.01]);
  expect(left).not.toBe(right);
});

test("a continuous container draws once, and its child on every turn", async () => {
  const turns = async (own, child) => {
    const children = [{ ...held(1, 0.02), ...child }];
    const node = {
      kind: "randomSequence",
      name: "played",
      continuous: true,
      loops: 3,
      children,
      ...own,
    };
    return new Set((await levelsOf(node, [0.01, 0.03, 0.05])).map(([left]) => left)).size;
  };
  expect(await turns({ volume }, {})).toBe(1);
  expect(await turns({}, { volume })).toBe(3);
});

import { expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { follows, gainOf, heard, held, onLeft, onRight } from "../../../support/mixing.ts";
import { gain } from "../../../support/bank-writer/effects.ts";

/** The left child is on a track whose curve gives `property` the value; the right one is not. */
async function blended(property, value, container = {}, child: object = onLeft(0.1)) {
  const title = await compiled({
    parameters: { amount: value },
    buses: [{ name: "hall", kind: "auxBus" }],
    events: {
      go: {
        kind: "blend",
        children: [{ name: "on", ...child }, onRight(0.1)],
        tracks: [{ rtpcs: [follows("amount", property)], children: { on: [] } }],
        ...container,
      },
    },
  });
  expect(title.program.diagnostics).toEqual([]);
  return heard(title, 0.2, "go");
}

const nested = { kind: "blend", children: [{ ...onLeft(0.1), outputBus: "Master Audio Bus" }] };

test.each([
  ["volume", -6, {}, undefined, [gainOf(-6), 1]],
  ["makeUpGain", -6, {}, undefined, [gainOf(-6), 1]],
  ["highPass", 100, {}, undefined, [0, 1]],
  ["outputBusVolume", -6, { outputBusVolume: -3 }, undefined, [gainOf(-9), gainOf(-3)]],
  ["outputBusVolume", -6, { outputBusVolume: -3 }, nested, [gainOf(-6), gainOf(-3)]],
  [
    "userSend0Volume",
    90,
    { volume: -12, userSends: ["hall"], userSend0Volume: -96 },
    undefined,
    [gainOf(-12) + gainOf(-18), gainOf(-12)],
  ],
  ["panX", 100, { positioning: { panner: "balanceFade" } }, undefined, [0, 1]],
  ["bypassAllEffects", 1, { effects: [gain(-6)] }, undefined, [1, gainOf(-6)]],
])(
  "a track's curve on %s reaches only its children",
  async (property, value, container, child, gains) => {
    const sides = await blended(property, value, container, child);
    for (const side of [0, 1]) expect(sides[side][2400]).toBeCloseTo(gains[side], 4);
  },
);

test.each([
  ["initialDelay", 0.05, [2400, 7199]],
  ["pitch", 100, [0, 4800 / 2 ** (1 / 12)]],
])("a track's curve on %s moves only its children", async (property, value, [first, last]) => {
  const [left, right] = await blended(property, value, {}, held(1, 0.1, 0));
  const loud = (sample) => sample > 0.5;
  expect(left.findIndex(loud)).toBe(first);
  expect(Math.abs(left.findLastIndex(loud) - last)).toBeLessThan(2);
  expect([right.findIndex(loud), right.findLastIndex(loud)]).toEqual([0, 4799]);
});

import { createPortal, createRoom, setListenerPosition } from "bankroll";
import { expect, test } from "vitest";
import { level, near, settled } from "../../../support/positioned.ts";
import { box, houseTitle, largestStep, positioning } from "./house.ts";

const CROWD = 200;
const rtpcs = [
  {
    property: "volume",
    parameter: "mute",
    points: [
      [0, 0],
      [1, -200],
    ],
  },
];
const title = await houseTitle({
  parameters: { mute: 0 },
  events: { murmur: { ...level(1 / CROWD), positioning, rtpcs } },
});

/** All stand two rooms from the listener, in line with both doors. */
async function crowd() {
  const audio = title.start({ continuousVoices: CROWD });
  const rooms = [0, 10, 20].map((x) => createRoom(audio, box(x, 0)));
  for (const at of [0, 1]) {
    createPortal(audio, box(5 + 10 * at, 0, 1, 2), { between: [rooms[at], rooms[at + 1]] });
  }
  const emitters = Array.from({ length: CROWD }, () => audio.emitter());
  const moveTo = (x: number) => emitters.forEach((emitter) => emitter.setPosition(x, 0, 0));
  moveTo(20);
  for (const emitter of emitters) emitter.post(title.Events.murmur);
  expect(await settled(audio)).toEqual(near(0, 0.8));
  return { audio, emitters, moveTo };
}

test("a far crowd glides to where it and the listener have moved", async () => {
  const { audio, moveTo } = await crowd();
  moveTo(24);
  setListenerPosition(audio, -4, 0, 0);
  const [, right] = await audio.step(0.25);
  expect(right.at(-1)).toBeCloseTo(0.72, 3);
  expect(largestStep(right)).toBeLessThan(0.08 / 4000);
});

test("a crowd next door has followed a move within 75 ms", async () => {
  const { audio, moveTo } = await crowd();
  moveTo(10);
  await settled(audio);
  moveTo(12);
  const [, right] = await audio.step(0.075);
  expect(right.at(-1)).toBeCloseTo(0.88, 3);
  expect(largestStep(right)).toBeLessThan(0.02 / 1000);
});

test("a jump, the listener's arrival and a game sync do not wait their turn", async () => {
  const { audio, emitters, moveTo } = await crowd();
  moveTo(2);
  expect(await settled(audio, 0.025)).toEqual(near(0, 0.98));
  moveTo(20);
  await settled(audio);
  setListenerPosition(audio, 16, 0, 0);
  expect(await settled(audio, 0.025)).toEqual(near(0, 0.96));
  setListenerPosition(audio, 0, 0, 0);
  await settled(audio);
  moveTo(21);
  for (const emitter of emitters) emitter.setParameter(title.Parameters.mute, 1);
  expect(await settled(audio, 0.025)).toEqual(near(0, 0));
});

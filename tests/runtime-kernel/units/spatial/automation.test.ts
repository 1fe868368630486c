import { setListenerOrientation, setListenerPosition, setOrientation } from "bankroll";
import { expect, test } from "vitest";
import { FADE, heardAt, near, playAt, settled, titleWith } from "../../../support/positioned.ts";

/** A path through points on the right, as [x, seconds to the next]. */
const path = (...points) => ({
  points: points.map(([x, duration = 0]) => ({ x, y: 0, z: 0, duration })),
});

const automated = (automation, positioning = {}) =>
  titleWith(
    { curves: { dryVolume: FADE } },
    { positioning: { automation: { relativeTo: "listener", ...automation }, ...positioning } },
  );

/** How far to the right the sound is at each time. */
async function distances(audio, ...times) {
  const [, right] = await audio.step(times.at(-1) + 0.01);
  return times.map((time) => Math.round(100 * (1 - right[Math.round(time * 48_000)])));
}

test("a path runs in time and stays at its end, wherever the emitter is", async () => {
  const { audio } = playAt(await automated({ paths: [path([10, 1], [50])] }), [-70, 0, 0]);
  expect(await distances(audio, 0, 0.5, 0.75, 1.2)).toEqual([10, 30, 40, 50]);
});

test("continuous paths follow one another through the transition, and loop", async () => {
  const paths = [path([10, 0.5], [20]), path([40, 0.5], [30])];
  const { audio } = playAt(
    await automated({ paths, continuous: true, loops: true, transition: 0.5 }),
  );
  expect(await distances(audio, 0.25, 0.75, 1.25, 1.75, 2.25)).toEqual([15, 30, 35, 20, 15]);
});

async function plays(automation, count) {
  const title = await automated(automation);
  const audio = title.start();
  const found = [];
  while (found.length < count) {
    const playing = audio.post(title.Events.go);
    found.push(...(await distances(audio, 0.005)));
    playing.stop();
    await audio.step(0.02);
  }
  return found;
}

test("each play takes the next path, or another at random, with its own offset", async () => {
  const paths = [path([10]), path([20]), path([30])];
  expect(await plays({ paths }, 4)).toEqual([10, 20, 30, 10]);
  const random = await plays({ paths, order: "random" }, 20);
  expect(random.some((x, index) => x === random[index - 1])).toBe(false);
  expect(random.some((x, index) => x === random[index - 2])).toBe(true);
  const shifted = await plays(
    { paths: [{ ...path([50]), randomRange: { x: 10, y: 0, z: 0 } }] },
    20,
  );
  expect(shifted.every((x) => x >= 40 && x <= 60)).toBe(true);
  expect(Math.max(...shifted) - Math.min(...shifted)).toBeGreaterThan(10);
});

test.each([
  [false, 1.8],
  [true, 1.4],
])("with a new path for each sound %s, two sounds of a play", async (newPathForEachSound, gain) => {
  const child = { samples: new Float32Array(480).fill(1), format: "float32", loops: 0 };
  const automation = {
    relativeTo: "listener",
    newPathForEachSound,
    paths: [path([10]), path([50])],
  };
  const title = await titleWith(
    { curves: { dryVolume: FADE } },
    {
      kind: "switch",
      group: "g",
      defaultValue: "on",
      cases: { on: [{ ...child }, { ...child }] },
      positioning: { automation },
    },
  );
  expect(await heardAt(title)).toEqual(near(0, gain));
});

test("a path turns with its emitter", async () => {
  const title = await automated({ relativeTo: "emitter", paths: [path([10])] });
  expect(await heardAt(title, [30, 0, 0])).toEqual(near(0, 0.6));
  expect(await heardAt(title, [30, 0, 0], (emitter) => setOrientation(emitter, 0, 0, 1))).toEqual(
    near(0, 0.8),
  );
});

test.each([
  [false, near(0, 0.9)],
  [true, near(0.9, 0)],
])("holding the listener's orientation: %s", async (holdListenerOrientation, expected) => {
  const { audio } = playAt(await automated({ paths: [path([10])] }, { holdListenerOrientation }));
  setListenerPosition(audio, 500, 0, 0);
  setListenerOrientation(audio, 0, 0, 1);
  expect(await settled(audio)).toEqual(expected);
});

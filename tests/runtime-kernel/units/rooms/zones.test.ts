import {
  createReverbZone,
  fillShape,
  getAuxSends,
  setAuxSends,
  setListenerPosition,
  setPositions,
} from "bankroll";
import { describe, expect, test } from "vitest";
import { centred, near, playAt, settled } from "../../../support/positioned.ts";
import { box, gainOf, houseTitle, largestStep } from "./house.ts";

const title = await houseTitle();
const { hall, cellar } = title.Buses;
const playing = (event, position) =>
  playAt({ ...title, Events: { go: title.Events[event] } }, position);
const sendsOf = async (emitter) =>
  (await getAuxSends(emitter)).map(({ bus, level }) => [bus, +level.toFixed(6)]);

describe("a reverb zone", () => {
  const sphere = { centre: [0, 0, 0], radius: 5 } as const;
  const turned = {
    ...box(0, 0, 20, 2),
    rotation: [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)],
  };

  test.each([
    ["inside a box", box(0, 0), [3, 0, 0], 0.8],
    ["on its edge", box(0, 0), [5, 0, 0], 0.8],
    ["a quarter of the way through its blend", box(0, 0), [6, 0, 0], 0.6],
    ["off its corner", box(0, 0), [6.2, 0, 6.6], 0.4],
    ["above it", box(0, 0), [0, 5, 0], 0.2],
    ["beyond its blend", box(0, 0), [9.1, 0, 0], 0],
    ["half way out from a sphere", sphere, [0, 4.2, 5.6], 0.4],
    ["along a turned box", turned, [6, 0, -6], 0.8],
    ["across a turned box", turned, [6, 0, 6], 0],
  ])("%s", async (_, shape, position, level) => {
    const { audio, emitter } = playing("flat", position);
    createReverbZone(audio, shape as never, { bus: hall, level: 0.8, blend: 4 });
    expect(await settled(audio)).toEqual(centred(0.5 * level));
    expect(await sendsOf(emitter)).toEqual(level ? [[hall, level]] : []);
  });

  test("is heard from a sound's first sample, through its attenuation and panning", async () => {
    const audio = title.start();
    createReverbZone(audio, box(20, 0), { bus: hall });
    const emitter = audio.emitter();
    emitter.setPosition(20, 0, 0);
    emitter.post(title.Events.wet);
    const [left, right] = await audio.step(0.01);
    expect([left[0], right[0], right.at(-1)]).toEqual(near(0, 0.4, 0.4));
  });

  test("covers lower priorities, mixes with equal ones, and adds to the game's sends", async () => {
    const { audio, emitter } = playing("flat", [6, 0, 0]);
    createReverbZone(audio, box(0, 0, 100, 100), { bus: cellar });
    const inner = createReverbZone(audio, box(0, 0), { bus: hall, priority: 1, blend: 4 });
    expect(await sendsOf(emitter)).toEqual([
      [hall, 0.75],
      [cellar, 0.25],
    ]);
    expect(await settled(audio)).toEqual(centred(0.5 * (0.75 + 0.025)));

    inner.dispose();
    createReverbZone(audio, box(6, 0), { bus: hall, level: 0.5 });
    createReverbZone(audio, box(7, 0), { bus: hall, level: 0.5 });
    setAuxSends(emitter, [{ bus: hall, level: 0.25 }]);
    expect(await sendsOf(emitter)).toEqual([
      [cellar, 1],
      [hall, 0.75],
    ]);
    expect(await settled(audio)).toEqual(centred(0.5 * (0.75 + 0.1)));
  });

  test("is entered and left with no click, and then leaves no send behind", async () => {
    const { audio, emitter } = playing("flat", [20, 0, 0]);
    createReverbZone(audio, box(0, 0), { bus: hall, blend: 0 });
    for (const [x, level] of [
      [20, 0],
      [0, 0.5],
      [20, 0],
    ]) {
      emitter.setPosition(x, 0, 0);
      const [left] = await audio.step(0.16);
      expect(left.at(-1)).toBeCloseTo(level * Math.SQRT1_2, 5);
      expect(largestStep(left)).toBeLessThan(0.003);
    }
    expect(audio.engine.voices[0].outlet.connections).toHaveLength(1);
  });

  test("holds an emitter with no position while it holds the listener", async () => {
    const { audio } = playing("flat", undefined);
    createReverbZone(audio, box(20, 0), { bus: hall });
    expect(await settled(audio)).toEqual(centred(0));
    setListenerPosition(audio, 20, 0, 0);
    expect(await settled(audio)).toEqual(centred(0.5));
  });

  test("reads back as nothing once the emitter or the engine is gone", async () => {
    const { audio, emitter } = playing("flat", [0, 0, 0]);
    createReverbZone(audio, box(0, 0), { bus: hall });
    const pending = getAuxSends(audio);
    emitter.dispose();
    expect(await getAuxSends(emitter)).toEqual([]);
    await audio.dispose();
    await expect(pending).resolves.toBeInstanceOf(Array);
  });
});

describe("an emitter that fills a shape", () => {
  test("sounds from its nearest point, and from all round inside it", async () => {
    const { audio, emitter } = playing("dry", undefined);
    fillShape(emitter, box(30, 0, 4, 1000));
    for (const z of [0, 400]) {
      setListenerPosition(audio, 0, 0, z);
      expect(await settled(audio)).toEqual(near(0, 0.72));
    }
    setListenerPosition(audio, 30, 0, 510);
    expect(await settled(audio)).toEqual(centred(0.9));
    setListenerPosition(audio, 29, 0, 0);
    expect(await settled(audio)).toEqual(centred(1));
    // Just outside, it has not jumped to one side.
    setListenerPosition(audio, 27.999, 0, 0);
    expect((await settled(audio))[0]).toBeCloseTo(Math.SQRT1_2, 2);
  });

  test("can be a sphere, and goes back to points", async () => {
    const { audio, emitter } = playing("dry", undefined);
    const sphere = { centre: [0, 30, -40], radius: 10 } as const;
    fillShape(emitter, sphere);
    expect(gainOf(await settled(audio))).toBeCloseTo(0.6, 3);
    setPositions(emitter, [{ position: [0, 0, -20] }]);
    expect(await settled(audio)).toEqual(centred(0.8));
    fillShape(emitter, sphere);
    emitter.setPosition(0, 0, -10);
    expect(await settled(audio)).toEqual(centred(0.9));
  });
});

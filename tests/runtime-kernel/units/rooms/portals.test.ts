import {
  createPortal,
  createRoom,
  getParameter,
  setListenerOrientation,
  setListenerPosition,
  setOrientation,
  setPositions,
} from "bankroll";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { level, near, settled } from "../../../support/positioned.ts";
import { box, gainOf, house, houseTitle, largestStep, positioning, walked } from "./house.ts";

const title = await houseTitle();
/** Filters take this long to settle on a steady level. */
const heard = (audio) => settled(audio, 0.4);
const gain = async (audio) => gainOf(await heard(audio));

describe("a sound in the next room", () => {
  test.each([1, 0.5, 0.25, 0])("comes straight through a door that is %d open", async (open) => {
    const { audio, play } = house(title, { open });
    play("dry", 6, 0, 0);
    expect(await heard(audio)).toEqual(near(0, 0.9 * open));
  });

  test("bends round the jamb, over the path's length, and comes from there", async () => {
    const { audio, play } = house(title, { listener: [-3, 0, 4] });
    // The listener faces the jamb, which the emitter is well to the right of.
    setListenerOrientation(audio, 1, 0, -1);
    play("dry", 4, 0, 4);
    const side = walked([4, 4], [0, 1], [-3, 4]).gain * Math.SQRT1_2;
    expect(await heard(audio)).toEqual(near(side, side));
  });

  test("bends under the lintel", async () => {
    const { audio, play } = house(title, { listener: [-3, 1.9, 0] });
    play("dry", 2, 1.8, 0);
    expect(await gain(audio)).toBeCloseTo(walked([2, 1.8], [0, 1], [-3, 1.9]).gain, 3);
  });

  test("comes through the walls by the higher of the two rooms' losses", async () => {
    const { audio, play, door } = house(title, {
      west: { transmissionLoss: 0.2 },
      east: { transmissionLoss: 0.7 },
      open: 0,
    });
    play("dry", 6, 0, 0);
    expect(await heard(audio)).toEqual(near(0, 0.9 * 0.3));
    door.setOpen(1, 0);
    expect(await heard(audio)).toEqual(near(0, 0.9));
  });

  test("is heard by each of two doors, from its own side", async () => {
    const audio = title.start();
    const between = [
      createRoom(audio, box(0, 0, 20, 4)),
      createRoom(audio, box(0, -7, 20)),
    ] as const;
    for (const x of [-5, 7]) createPortal(audio, box(x, -2, 2, 1), { between });
    const emitter = audio.emitter();
    emitter.setPosition(0, 0, -10);
    emitter.post(title.Events.dry);
    const [left, right] = [-4, 6].map((x) => walked([0, -10], [x, -2], [0, 0]).gain);
    expect(await heard(audio)).toEqual(near(left, right));
  });

  test("aims its cone at the door", async () => {
    const cone = { inner: 10, outer: 20, volume: -200 };
    const coned = await houseTitle({ attenuations: { range: { curves: {}, cone } } });
    const { audio, play } = house(coned, { listener: [-3, 0, 4] });
    setOrientation(play("dry", 4, 0, 4), -4, 0, -3);
    expect(await gain(audio)).toBeCloseTo(1 - walked([4, 4], [0, 1], [-3, 4]).bend, 3);
  });

  test("has a path for each of its positions", async () => {
    const { audio, play } = house(title, { open: 0.5 });
    setPositions(play("dry", 0, 0, 0), [{ position: [6, 0, 0] }, { position: [-9, 0, 0] }]);
    expect(await heard(audio)).toEqual(near(0.95, 0.45));
  });
});

describe("paths", () => {
  function terrace(doors: number[], listener: number[], source: number[]) {
    const audio = title.start();
    const rooms = [0, ...doors].map((_, index) => createRoom(audio, box(10 * index - 5, 0)));
    for (const [index, z] of doors.entries()) {
      createPortal(audio, box(10 * index, z, 1, 2), { between: [rooms[index], rooms[index + 1]] });
    }
    setListenerPosition(audio, listener[0], 0, listener[1]);
    const emitter = audio.emitter();
    emitter.setPosition(source[0], 0, source[1]);
    emitter.post(title.Events.dry);
    return audio;
  }

  test.each([
    ["straight through three doors", [-2, 0.5, 2], [-5, -3], [25, 3], []],
    [
      "in a zigzag",
      [3, -3],
      [-5, 0],
      [15, 0],
      [
        [10, -2],
        [0, 2],
      ],
    ],
    ["bent at the middle door only", [1, 3, 1], [-5, 0], [25, 0], [[10, 2]]],
  ])("go %s", async (_, doors, listener, source, corners) => {
    const expected = walked(source, ...corners, listener).gain;
    expect(await gain(terrace(doors, listener, source))).toBeCloseTo(expected, 3);
  });

  test("go through eight portals and no more", async () => {
    expect(await gain(terrace(Array(8).fill(0), [-5, 0], [75, 0]))).toBeCloseTo(0.2, 3);
    expect(await gain(terrace(Array(9).fill(0), [-5, 0], [85, 0]))).toBe(0);
  });

  test("lead outdoors, from a turned room, and the smaller of two nested rooms holds", async () => {
    const audio = title.start();
    const rotation = [0, Math.SQRT1_2, 0, Math.SQRT1_2] as const;
    const hut = createRoom(audio, { ...box(0, -20, 10, 4), rotation });
    createPortal(audio, { ...box(0, -15, 1, 2), rotation }, { between: [hut], open: 0.5 });
    const emitter = audio.emitter();
    emitter.setPosition(0, 0, -24);
    emitter.post(title.Events.dry);
    expect(await gain(audio)).toBeCloseTo(0.38, 3);
    const safe = createRoom(audio, { centre: [0, 0, -24], radius: 0.5 });
    expect(await gain(audio)).toBe(0);
    safe.dispose();
    hut.dispose();
    expect(await gain(audio)).toBeCloseTo(0.76, 3);
  });

  test("cross the gap that a thick wall leaves, also in a flat world", async () => {
    const audio = title.start();
    const flat = (x, width, depth) => ({ centre: [x, 0, 0], size: [width, 0, depth] }) as const;
    const between = [
      createRoom(audio, flat(-5.5, 10, 10)),
      createRoom(audio, flat(5.5, 10, 10)),
    ] as const;
    createPortal(audio, flat(0, 1, 2), { between });
    const emitter = audio.emitter();
    emitter.setPosition(5, 0, 0);
    emitter.post(title.Events.dry);
    for (const x of [-3, -0.5, -0.2, 0, 0.2, 0.5]) {
      setListenerPosition(audio, x, 0, 0);
      expect(await settled(audio)).toEqual(near(0, 0.95 + x / 100));
    }
  });

  test("are as long as the shortest way that a search of the openings finds", async () => {
    const lengths = await houseTitle(
      {},
      {
        diffractionVolume: [
          [0, 0],
          [100, 0],
        ],
        diffractionLowPass: [
          [0, 0],
          [100, 0],
        ],
      },
    );
    const coordinate = (min, max) =>
      fc.integer({ min: min * 10, max: max * 10 }).map((tenths) => tenths / 10);
    const point = (x) =>
      fc.tuple(coordinate(x - 4, x + 4), coordinate(-1.9, 1.9), coordinate(-4.9, 4.9));
    const steps = Array.from({ length: 41 }, (_, index) => index / 20 - 1);
    const { audio, play, walkTo } = house(lengths);
    const emitter = play("dry", 5, 0, 0);
    const isShortest = async (from: number[], to: number[]) => {
      walkTo(from[0], from[1], from[2]);
      emitter.setPosition(...to);
      const leg = ([x, y, z]: number[], up, across) => Math.hypot(x, y - up, z - across);
      const shortest = Math.min(
        ...steps.flatMap((y) => steps.map((z) => leg(from, y, z) + leg(to, y, z))),
      );
      expect((100 * (1 - gainOf(await settled(audio)))) / shortest).toBeCloseTo(1, 2);
    };
    await fc.assert(fc.asyncProperty(point(-5), point(5), isShortest), { numRuns: 40, seed: 1 });
  });
});

describe("doors", () => {
  test("swing evenly, with no steps, however often they are told", async () => {
    const unfiltered = await houseTitle(
      {},
      {
        occlusionLowPass: [
          [0, 0],
          [100, 0],
        ],
      },
    );
    const { audio, play, door } = house(unfiltered, { open: 0 });
    play("dry", 6, 0, 0);
    await audio.step(0.08);
    for (const level of [0.225, 0.45, 0.675, 0.9, 0.9]) {
      door.setOpen(1, 0.64);
      const [, right] = await audio.step(0.16);
      expect(Math.abs(right.at(-1) - level)).toBeLessThan(0.02);
      expect(largestStep(right)).toBeLessThan((1.3 * 0.9) / 0.64 / 48_000);
    }
  });

  test("are walked through with no jump in level", async () => {
    const { audio, play, walkTo } = house(title);
    play("dry", 4, 0, 4);
    for (const x of [-0.02, 0, 0.02]) {
      walkTo(x, 0, 0.5);
      expect(await gain(audio)).toBeCloseTo(1 - Math.hypot(4 - x, 3.5) / 100, 3);
    }
  });

  test("leave a wall when they are disposed of", async () => {
    const { audio, play, door } = house(title);
    play("dry", 6, 0, 0);
    await heard(audio);
    door.dispose();
    door.setOpen(0.5);
    expect(await gain(audio)).toBe(0);
  });
});

describe("what is authored", () => {
  const { bend, length } = walked([4, 4], [0, 1], [-3, 4]);
  const halved = [
    [0, 0],
    [100, 20 * Math.log10(0.5)],
  ];

  test("gives the curves", async () => {
    const soft = await houseTitle({}, { diffractionVolume: halved, transmissionVolume: halved });
    const { audio, play, door } = house(soft, { listener: [-3, 0, 4] });
    play("dry", 4, 0, 4);
    expect(await gain(audio)).toBeCloseTo((1 - length / 100) * (1 - bend / 2), 3);
    door.setOpen(0, 0);
    expect(await gain(audio)).toBeCloseTo(0.93 / 2, 3);
  });

  test("muffles the highs round a corner", async () => {
    const samples = Float32Array.from(
      { length: 480 },
      (_, at) => Math.sin((2 * Math.PI * at) / 4) / 2,
    );
    const bright = await houseTitle({ events: { hiss: { ...level(1), samples, positioning } } });
    const peakAt = async (z: number) => {
      const { audio, play } = house(bright, { listener: [-3, 0, z] });
      play("hiss", 4, 0, z);
      return Math.max(...(await audio.step(0.2))[1].slice(-100));
    };
    expect(await peakAt(0)).toBeCloseTo(0.465, 3);
    expect(await peakAt(4)).toBeLessThan(0.02);
  });

  test("follows the built-in parameters", async () => {
    const bound = await houseTitle({
      parameters: { bend: { builtIn: "diffraction" }, loss: { builtIn: "transmission" } },
    });
    const { audio, play, walkTo } = house(bound, {
      west: { transmissionLoss: 0 },
      east: { transmissionLoss: 0.6 },
      listener: [-3, 0, 4],
    });
    const emitter = play("dry", 4, 0, 4);
    const values = () =>
      Promise.all(["bend", "loss"].map((name) => getParameter(emitter, bound.Parameters[name])));
    expect(await values()).toEqual(near(100 * bend, 60));
    walkTo(-3, 0, -3);
    expect(await values()).toEqual([0, 0]);
    await audio.dispose();
  });

  test("says which sounds walls stop, once any sound enables diffraction", async () => {
    const stopped = { ...level(1), positioning: { ...positioning, diffraction: true } };
    const marked = await houseTitle({ events: { stopped } });
    for (const [event, expected] of [
      ["dry", 0.9],
      ["stopped", 0],
    ] as const) {
      const { audio, play } = house(marked, { open: 0 });
      play(event, 6, 0, 0);
      expect(await gain(audio)).toBeCloseTo(expected, 3);
    }
  });
});

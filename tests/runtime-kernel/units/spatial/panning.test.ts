import { setListenerOrientation, setListenerPosition, setOrientation, at } from "bankroll";
import { describe, expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import {
  bearing,
  centred,
  FADE,
  heardAt,
  level,
  near,
  playAt,
  settled,
  titleWith,
} from "../../../support/positioned.ts";

const flat = (value) => [
  [0, value],
  [100, value],
];
const plain = await titleWith();

describe("3D panning", () => {
  test.each([
    [0, 0.7071, 0.7071],
    [15, 0.5, 0.866],
    [-15, 0.866, 0.5],
    [45, 0, 1],
    [-120, 1, 0],
    [165, 0.5, 0.866],
    [180, 0.7071, 0.7071],
  ])("a source at %d degrees", async (degrees, left, right) => {
    expect(await heardAt(plain, bearing(degrees))).toEqual(near(left, right));
  });

  test("an emitter with no position is at the listener, wherever that is", async () => {
    const title = await titleWith({ curves: { dryVolume: FADE } }, level(0.2, 0.6));
    const heard = await heardAt(title, undefined, (_, audio) =>
      setListenerPosition(audio, 50, 0, 0),
    );
    expect(heard).toEqual(near(0.4, 0.4));
  });

  test.each([
    ["right", near(1, 0)],
    ["left", near(0, 1)],
  ])(
    "%s-handed, a listener that faces +X hears a source at -Z on its own side",
    async (handedness, expected) => {
      const turn = (_, audio) => setListenerOrientation(audio, 3, 0, 0);
      expect(await heardAt(plain, [0, 0, -5], turn, { handedness })).toEqual(expected);
    },
  );

  test("follows the listener as it moves, rolls and looks straight down", async () => {
    const { audio } = playAt(plain, [5, 0, 0]);
    expect(await settled(audio)).toEqual(near(0, 1));
    setListenerPosition(audio, 10, 0, 0);
    expect(await settled(audio)).toEqual(near(1, 0));
    setListenerOrientation(audio, 0, 0, -1, 0, -1, 0);
    expect(await settled(audio)).toEqual(near(0, 1));
    setListenerOrientation(audio, 0, -1, 0);
    setListenerOrientation(audio, 0, 0, 0);
    setListenerPosition(audio, NaN, 0, 0);
    expect(audio.diagnostics.splice(0)).toMatchObject([{ code: "WARN_NOT_FINITE" }]);
    expect(await settled(audio)).toEqual(near(1, 0));
  });

  test("a timed move of the listener starts on its frame", async () => {
    const { audio } = playAt(plain, [5, 0, 0]);
    at(audio, 1000 / 48_000, () => setListenerPosition(audio, 10, 0, 0));
    const [left] = await audio.step(0.05);
    expect(left.findIndex((sample) => sample > 1e-6)).toBe(1000);
  });

  test("spread averages power over its arc", async () => {
    // Half a circle about the right: the mean of right less left power is (1 + pi/2) / pi.
    const half = await titleWith({ curves: { spread: flat(50) } });
    expect(await heardAt(half, bearing(90))).toEqual(near(0.3014, 0.9535));
    const whole = await titleWith({ curves: { spread: flat(100) } });
    expect(await heardAt(whole, bearing(70))).toEqual(centred(1));
  });

  test("spread parts stereo channels, and focus narrows each", async () => {
    const curves = { spread: flat(100) };
    const wide = await titleWith({ curves }, level(1, 0));
    expect(await heardAt(wide, bearing(0))).toEqual(near(0.9535 * 0.7071, 0.3014 * 0.7071));
    const focused = await titleWith({ curves: { ...curves, focus: flat(100) } }, level(1, 0));
    expect(await heardAt(focused, bearing(0))).toEqual(near(0.7071, 0));
  });

  test.each([
    ["position", near(0.7071, 0)],
    ["positionAndOrientation", near(0, 0.7071)],
  ])(
    "with %s, the left channel of an emitter that is turned round",
    async (spatialisation, expected) => {
      const curves = { spread: flat(100), focus: flat(100) };
      const title = await titleWith(
        { curves },
        { ...level(1, 0), positioning: { spatialisation } },
      );
      expect(
        await heardAt(title, bearing(0), (emitter) => setOrientation(emitter, 0, 0, 1)),
      ).toEqual(expected);
    },
  );

  test("height spreads a source: 45 degrees up is a spread of 50", async () => {
    expect(await heardAt(await titleWith({ heightSpread: true }), [5, 5, 0])).toEqual(
      near(0.3014, 0.9535),
    );
    expect(await heardAt(plain, [5, 5, 0])).toEqual(near(0, 1));
  });

  test("the 3D mix crossfades power, and follows an RTPC", async () => {
    const rtpcs = [
      {
        property: "spatialMix",
        accumulation: "add",
        parameter: "mix",
        points: [
          [0, 0],
          [50, 50],
        ],
      },
    ];
    const title = await titleWith({}, { spatialMix: 50, rtpcs });
    const { audio } = playAt(title, bearing(90));
    expect(await settled(audio)).toEqual(near(0.5, 0.866));
    audio.setParameter(title.Parameters.mix, 50);
    expect(await settled(audio)).toEqual(near(0, 1));
  });

  test("a jump from one side to the other is a straight line over a sixtieth of a second", async () => {
    const { audio, emitter } = playAt(plain, bearing(-90));
    await settled(audio);
    emitter.setPosition(...bearing(90));
    const [left] = await audio.step(0.04);
    const steps = left.map((sample, frame) => Math.abs(sample - (left[frame - 1] ?? 1)));
    expect(Math.max(...steps)).toBeCloseTo(1 / 800, 5);
    expect(left.at(-1)).toBeCloseTo(0, 5);
  });
});

describe("speaker panning", () => {
  test.each([
    ["balanceFade", [1], -50, [0.866, 0.5]],
    ["balanceFade", [0.4, 0.2], 100, [0, 0.2828]],
    ["steering", [0.4, 0.2], 100, [0, 0.6]],
    ["steering", [0.4, 0.2], -25, [0.5, 0.1732]],
  ])("%s of %j to %d", async (panner, levels, panX, expected) => {
    const title = await compiled({
      events: { go: { ...level(...levels), panX, positioning: { panner } } },
    });
    expect(await heardAt(title, bearing(90))).toEqual(near(...expected));
    expect(title.reportOf("go").units).not.toContain("positioning");
  });

  test("pans a bus once, by an RTPC", async () => {
    const rtpcs = [
      {
        property: "panX",
        parameter: "side",
        points: [
          [0, 0],
          [100, 100],
        ],
      },
    ];
    const title = await compiled({
      buses: [{ name: "radio", positioning: { panner: "balanceFade" }, rtpcs }],
      events: { go: { ...level(1), outputBus: "radio" } },
    });
    const steer = (_, audio) => audio.setParameter(title.Parameters.side, 50);
    expect(await heardAt(title, undefined, steer)).toEqual(near(0.5, 0.866));
  });
});

test("a sound that position cannot change ships no unit, and one with no cone ships none", async () => {
  const positioning = {
    panner: "balanceFade",
    listenerRelative: true,
    spatialisation: "none",
    attenuationEnabled: true,
  };
  const title = await compiled({ events: { go: { ...level(1), panY: 40, positioning } } });
  expect(title.reportOf("go").support).toBe("full");
  expect(title.code).not.toMatch(/\b(positioning|speakerPanning|projectObstacles)\(/);
  expect(plain.code).toContain("positioning(");
  expect(plain.code).not.toMatch(/\b(cone|automation)\(/);
});

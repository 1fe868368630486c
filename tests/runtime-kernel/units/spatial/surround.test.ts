import { createListener, setDefaultListeners, setListenerPosition, setOrientation } from "bankroll";
import { setPan, setPanningRule, setPositions, setVolume } from "bankroll";
import { describe, expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { follows } from "../../../support/mixing.ts";
import { bearing, heardAt, IN_3D, level, near, titleWith } from "../../../support/positioned.ts";
import { BED, bed, HALF, inSpeakers, speakersAt } from "../../../support/surround.ts";

const { sqrt, cos, sin, PI } = Math;
const flat = (value) => [
  [0, value],
  [100, value],
];
const one = (sound, rest = {}) => compiled({ events: { go: sound }, ...rest }, { channels: 8 });
const point = await titleWith();

describe("3D", () => {
  test.each([
    ["quad", 0, { L: HALF, R: HALF }],
    ["quad", 45, { R: 1 }],
    ["quad", 75, { R: cos(PI / 6), SR: sin(PI / 6) }],
    ["quad", 180, { SL: HALF, SR: HALF }],
    ["5.1", 0, { L: HALF, R: HALF }],
    ["5.1", -135, { SL: 1 }],
    ["5.1", -90, { L: HALF, SL: HALF }],
    ["7.1", 90, { SR: 1 }],
    ["7.1", -112.5, { SL: HALF, BL: HALF }],
    ["7.1", 180, { BL: HALF, BR: HALF }],
  ])("in %s, from %d degrees", async (layout, degrees, gains) => {
    expect(await speakersAt(point, layout, bearing(degrees))).toEqual(inSpeakers(layout, gains));
  });

  test("Center % shares the front with the centre speaker, where there is one", async () => {
    const title = await titleWith({}, { centerPercent: 50 });
    const at = (layout, degrees) => speakersAt(title, layout, bearing(degrees));
    expect(await at("5.1", 0)).toEqual(inSpeakers("5.1", { L: 0.5, R: 0.5, C: HALF }));
    const [L, R] = [sin(PI / 8) * HALF, sqrt(0.25 + cos(PI / 8) ** 2 / 2)];
    expect(await at("5.1", 22.5)).toEqual(inSpeakers("5.1", { L, R, C: 0.5 }));
    expect(await at("quad", 0)).toEqual(inSpeakers("quad", { L: HALF, R: HALF }));
  });

  test("spread gives each speaker its share of the arc", async () => {
    const spread = (percent) => titleWith({ curves: { spread: flat(percent) } });
    // A speaker's power over the whole circle is half of the angle between its neighbours.
    const [corner, side] = [sqrt(67.5 / 360), sqrt(45 / 360)];
    expect(await speakersAt(await spread(100), "7.1", bearing(30))).toEqual(
      inSpeakers("7.1", { L: corner, R: corner, SL: side, SR: side, BL: corner, BR: corner }),
    );
    // A quarter of the circle that is centred on R holds (1/2 + 1/π) of its power there.
    const beside = sqrt(0.25 - 0.5 / PI);
    expect(await speakersAt(await spread(25), "quad", bearing(45))).toEqual(
      inSpeakers("quad", { L: beside, R: sqrt(0.5 + 1 / PI), SR: beside }),
    );
  });

  test("a quad bed turns with its emitter, and an LFE goes straight through", async () => {
    const attenuations = { all: { curves: { spread: flat(100), focus: flat(100) } } };
    const positioning = { ...IN_3D, spatialisation: "positionAndOrientation", attenuation: "all" };
    const quad = await one({ ...level(0.8, 0, 0, 0.4), positioning }, { attenuations });
    const turn = (emitter) => setOrientation(emitter, 1, 0, 0);
    expect(await speakersAt(quad, "quad", bearing(0), turn)).toEqual(near(0, 0.4, 0.2, 0));
    const six = await one({ ...level(0, 0, 0.5, 0.25, 0, 0), positioning: IN_3D });
    expect(await speakersAt(six, "5.1", bearing(135))).toEqual(
      inSpeakers("5.1", { LFE: 0.25, SR: 0.5 / sqrt(5) }),
    );
    expect(await speakersAt(six, "stereo", bearing(135))).toEqual(near(0, 0.5 / sqrt(5)));
  });

  test("several positions and several listeners each have their speakers", async () => {
    const twice = (emitter) =>
      setPositions(emitter, [{ position: bearing(-135) }, { position: bearing(45) }]);
    expect(await speakersAt(point, "5.1", undefined, twice)).toEqual(
      inSpeakers("5.1", { SL: 1, R: 1 }),
    );
    const split = (_, audio) => {
      const second = createListener(audio);
      setListenerPosition(second, 20, 0, 0);
      setDefaultListeners(audio, [audio, second]);
    };
    expect(await speakersAt(point, "7.1", [10, 0, 0], split)).toEqual(
      inSpeakers("7.1", { SL: 1, SR: 1 }),
    );
  });

  test.each([
    [30, near(0.5, sqrt(0.75))],
    [90, near(0, 1)],
    [-150, near(sqrt(0.75), 0.5)],
  ])("the headphone rule, from %d degrees", async (degrees, gains) => {
    const rule = (_, audio) => setPanningRule(audio, "headphones");
    expect(await heardAt(point, bearing(degrees), rule)).toEqual(gains);
  });
});

describe("speaker panning", () => {
  const panned = (panner, panX, panY) => ({
    positioning: { listenerRelative: false, panner },
    panX,
    panY,
  });
  const fade = (x, y) => panned("balanceFade", x, y);
  const steer = (x, y) => panned("steering", x, y);
  const { L, R, C, LFE, SL, SR } = BED;

  test.each([
    ["mono is not upmixed", level(1), { L: HALF, R: HALF }],
    [
      "Center % takes mono",
      { ...level(1), centerPercent: 64 },
      { L: sqrt(0.18), R: sqrt(0.18), C: 0.8 },
    ],
    ["and leaves stereo", { ...level(1, 0.5), centerPercent: 100 }, { L: 1, R: 0.5 }],
    ["balance-fade upmixes", { ...level(1, 0), ...fade(0, 0) }, { L: HALF, SL: HALF }],
    ["to the front", { ...level(1, 1), ...fade(-50, 100) }, { L: sqrt(1.5), R: HALF }],
    ["to the rear", { ...level(1, 0), ...fade(0, -50) }, { L: 0.5, SL: sqrt(0.75) }],
    ["and fades a bed", { ...bed(), ...fade(-100, 0) }, { L: L / HALF, SL: SL / HALF, LFE }],
    ["steering moves R to C", { ...level(1, 0.5), ...steer(-50, 0) }, { L: 1, C: 0.5 }],
    [
      "and to the rear",
      { ...level(1, 0.5), ...steer(-50, -100) },
      { SL: 1 + HALF / 2, SR: HALF / 2 },
    ],
  ])("%s", async (_, sound, gains) => {
    expect(await speakersAt(await one(sound), "5.1")).toEqual(inSpeakers("5.1", gains));
  });

  test("an RTPC pans from front to rear", async () => {
    const title = await one({ ...level(1, 0), ...fade(0, 0), rtpcs: [follows("depth", "panY")] });
    const back = (emitter) => emitter.setParameter(title.Parameters.depth, -100);
    expect(await speakersAt(title, "7.1", undefined, back)).toEqual(inSpeakers("7.1", { BL: 1 }));
    expect(await speakersAt(title, "stereo", undefined, back)).toEqual(near(1, 0));
  });

  test.each([
    ["5.1", BED],
    ["7.1", BED],
    ["quad", { L: L + HALF * C, R: R + HALF * C, SL, SR }],
    ["stereo", { L: L + HALF * (C + SL), R: R + HALF * (C + SR) }],
  ])("5.1 media in %s follows the downmix table", async (layout, gains) => {
    expect(await speakersAt(await one(bed()), layout)).toEqual(inSpeakers(layout, gains));
  });

  test("the game's volume and pan reach every speaker", async () => {
    const calls = (emitter, audio) => {
      setVolume(audio, 0.5);
      setPan(emitter, 1);
    };
    expect(await speakersAt(await one(bed()), "5.1", undefined, calls)).toEqual(
      inSpeakers("5.1", { R: (L + R) / 2, C: C / 2, LFE: LFE / 2, SR: (SL + SR) / 2 }),
    );
  });

  describe("a bus's configuration", () => {
    const under = (channels, sound) =>
      one(
        { ...sound, outputBus: "inner" },
        { buses: [{ name: "outer", channels, children: [{ name: "inner" }] }] },
      );

    test.each([
      [4, { L: L + HALF * C, R: R + HALF * C, SL, SR }],
      [2, { L: L + HALF * (C + SL), R: R + HALF * (C + SR) }],
      // A bus's Center % is 100 unless it is changed.
      [1, { C: HALF * (L + R) + C + (SL + SR) / 2 }],
    ])("of %d channels mixes a bed down", async (channels, gains) => {
      expect(await speakersAt(await under(channels, bed()), "5.1")).toEqual(
        inSpeakers("5.1", gains),
      );
    });

    test("in stereo pans a 3D sound as a stereo output would", async () => {
      const title = await under(2, { ...level(1), positioning: IN_3D, centerPercent: 100 });
      expect(await speakersAt(title, "7.1", bearing(165))).toEqual(
        inSpeakers("7.1", { L: 0.5, R: sqrt(0.75) }),
      );
    });
  });
});

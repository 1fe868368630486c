import {
  setBusEmitter,
  setDiffraction,
  setDistanceProbe,
  setListenerPosition,
  setObstruction,
  setOcclusion,
  setOrientation,
  setPositions,
  setScaling,
  setTransmissionLoss,
} from "bankroll";
import { distancePositioning } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import {
  bearing,
  centred,
  FADE,
  heardAt,
  IN_3D,
  level,
  near,
  playAt,
  settled,
  titleWith,
} from "../../../support/positioned.ts";
import { playing, rig, rms, sine, steady } from "../../../support/rig.ts";

const fading = await titleWith({ curves: { dryVolume: FADE } });
const ramp = (end) => [
  [0, 0],
  [100, end],
];
/** At 30, a low-pass has its corner at 7 kHz; a high-pass has it there at 70. */
const corner = { samples: sine(7000, 480), format: "float32", loops: 0 };
/** The gain of a centred sine. */
const gainOf = async ({ audio }) => 2 * rms((await audio.step(0.1))[0].subarray(2400));
const away = (emitter) => setOrientation(emitter, 0, 0, -1);

describe("distance", () => {
  test.each([
    [0, 1],
    [25, 0.75],
    [100, 0],
    [500, 0],
  ])("at %d the gain is %d", async (distance, gain) => {
    expect(await heardAt(fading, bearing(0, distance))).toEqual(centred(gain));
  });

  test("attenuates without panning, and holds the last value", async () => {
    const curves = { dryVolume: { points: ramp(-20), scaling: "none" } };
    const title = await titleWith({ curves }, { positioning: { spatialisation: "none" } });
    expect(await heardAt(title, [50, 0, 0])).toEqual(centred(0.3162));
    expect(await heardAt(title, [900, 0, 0])).toEqual(centred(0.1));
  });

  test("filters add to the sound's own", async () => {
    const low = await titleWith({ curves: { lowPass: ramp(40) } }, { ...corner, lowPass: 10 });
    expect(await gainOf(playAt(low, bearing(0, 50)))).toBeCloseTo(0.7071, 2);
    const high = await titleWith({ curves: { highPass: ramp(70) } }, corner);
    expect(await gainOf(playAt(high, bearing(0, 100)))).toBeCloseTo(0.7071, 2);
  });

  test("scaling enlarges the range, and the voice knows its distance", async () => {
    const { audio, emitter } = playAt(fading, bearing(0, 100), (it) => setScaling(it, 4));
    expect(await settled(audio)).toEqual(centred(0.75));
    expect(audio.engine.voices[0]).toMatchObject({ distance: 100, distanceRatio: 0.25 });
    expect(() => setScaling(emitter, 0)).toThrow("above 0");
  });

  test("a probe gives the distance and the listener the direction", async () => {
    const { audio } = playAt(fading, [50, 0, 0]);
    const probe = audio.emitter();
    probe.setPosition(60, 0, 0);
    setDistanceProbe(audio, probe);
    expect(await settled(audio)).toEqual(near(0, 0.9));
    probe.setPosition(80, 0, 0);
    expect(await settled(audio)).toEqual(near(0, 0.7));
    probe.dispose();
    expect(await settled(audio)).toEqual(near(0, 0.5));
  });

  test("a held voice stays where it began, while the listener still moves", async () => {
    const title = await titleWith(
      { curves: { dryVolume: FADE } },
      { positioning: { holdEmitter: true } },
    );
    const { audio, emitter } = playAt(title, [50, 0, 0]);
    emitter.setPosition(-10, 0, 0);
    setListenerPosition(audio, 30, 0, 0);
    expect(await settled(audio)).toEqual(near(0, 0.8));
  });

  test.each([
    ["sources", near(0.5, 1.5)],
    ["directions", near(0.5, 0.8)],
  ])("several positions as %s", async (mode, expected) => {
    const positions = [-50, 20, 30].map((x) => ({ position: [x, 0, 0] }));
    const { audio, emitter } = playAt(fading, [1, 0, 0], (it) => setPositions(it, positions, mode));
    expect(await settled(audio)).toEqual(expected);
    emitter.setPosition(-10, 0, 0);
    expect(await settled(audio)).toEqual(near(0.9, 0));
  });

  test.each([
    ["linear", 0.9],
    ["inverse", 1 / 3],
    ["exponential", 0.4472],
  ])("the %s law, with a cone", async (distanceModel, gain) => {
    const cone = { inner: 90, outer: 180, volume: -20 };
    const feature = distancePositioning({
      distanceModel,
      minDistance: 2,
      maxDistance: 42,
      rolloff: 0.5,
      cone,
    });
    const audio = rig();
    const emitter = audio.emitter();
    emitter.setPosition(0, 0, -10);
    emitter.post(playing(steady(1, 9600, { features: [feature] })));
    expect(await settled(audio)).toEqual(near(gain, gain));
    away(emitter);
    expect(await settled(audio)).toEqual(near(gain / 10, gain / 10));
  });

  test("a bus positions sounds that leave it to the bus, or all at an emitter of its own", async () => {
    const title = await compiled({
      attenuations: { range: { curves: { dryVolume: FADE } } },
      buses: [{ name: "room", positioning: { ...IN_3D, attenuation: "range" } }],
      events: { go: { ...level(1), outputBus: "room", positioning: { listenerRelative: false } } },
    });
    const { audio } = playAt(title, [50, 0, 0]);
    expect(await settled(audio)).toEqual(near(0, 0.5));
    const door = audio.emitter();
    door.setPosition(-20, 0, 0);
    setBusEmitter(audio, title.Buses.room, door);
    expect(await settled(audio)).toEqual(near(0.8, 0));
    door.setPosition(-40, 0, 0);
    expect(await settled(audio)).toEqual(near(0.6, 0));
  });
});

describe("cones", () => {
  test.each([
    [30, 1],
    [90, 0.3162],
    [170, 0.1],
  ])("facing %d degrees away", async (degrees, gain) => {
    const title = await titleWith({ cone: { inner: 90, outer: 270, volume: -20 } });
    const turn = (emitter) => setOrientation(emitter, ...bearing(180 - degrees));
    expect(await heardAt(title, bearing(0), turn)).toEqual(centred(gain));
    expect(await heardAt(title, [0, 0, 0], turn)).toEqual(centred(1));
  });

  test("cone and distance filters combine by the higher", async () => {
    const cone = { volume: 0, lowPass: 30 };
    const title = await titleWith({ curves: { lowPass: ramp(20) }, cone }, corner);
    expect(await gainOf(playAt(title, bearing(0, 100), away))).toBeCloseTo(0.7071, 2);
  });

  test("an RTPC moves the cone's level", async () => {
    const rtpcs = [
      {
        property: "coneVolume",
        parameter: "p",
        points: [
          [0, -14],
          [1, -14],
        ],
        scaling: "none",
      },
    ];
    expect(
      await heardAt(await titleWith({ cone: { volume: -6 }, rtpcs }), bearing(0), away),
    ).toEqual(centred(0.1));
  });
});

describe("obstacles", () => {
  test.each([setObstruction, setOcclusion, setDiffraction, setTransmissionLoss])(
    "%o reaches a 2D sound, playing or new",
    async (set) => {
      const title = await compiled({ events: { go: level(1) } });
      expect(title.reportOf("go").units).not.toContain("projectObstacles");
      const { audio, emitter } = playAt(title);
      await settled(audio);
      set(emitter, 0.25);
      expect(await settled(audio)).toEqual(centred(0.75));
      emitter.post(title.Events.go);
      audio.post(title.Events.go);
      expect(await settled(audio)).toEqual(centred(2.5));
    },
  );

  test("an attenuation's curve replaces the project's, and filters combine by the higher", async () => {
    const obstacleCurves = {
      obstructionVolume: null,
      occlusionVolume: null,
      obstructionLowPass: ramp(30),
      occlusionLowPass: ramp(20),
    };
    const both = (emitter) => [setObstruction, setOcclusion].forEach((set) => set(emitter, 1));
    const project = await titleWith({}, corner, { settings: { obstacleCurves } });
    expect(await gainOf(playAt(project, undefined, both))).toBeCloseTo(0.7071, 2);
    const own = await titleWith({ curves: { occlusionVolume: ramp(-20) } }, corner, {
      settings: { obstacleCurves },
    });
    expect(await gainOf(playAt(own, undefined, both))).toBeCloseTo(0.07071, 3);
  });
});

describe("sends", () => {
  // The dry sound goes hard left and the sends hard right, where each has a gain of 1.
  const side = (name, kind, panX) => ({ name, kind, panX, positioning: { panner: "balanceFade" } });
  const buses = [side("dry", "bus", -100), side("wet", "auxBus", 100)];
  const sound = { outputBus: "dry", userSends: ["wet"] };
  const attenuation = {
    curves: { dryVolume: FADE, userSendVolume: { points: ramp(-40), scaling: "none" } },
    cone: { volume: -20 },
  };

  test.each([
    ["their own curve", () => {}, near(0.5, 0.1)],
    ["no cone", away, near(0.05, 0.1)],
    ["no obstruction", (emitter) => setObstruction(emitter, 0.5), near(0.25, 0.1)],
    ["occlusion", (emitter) => setOcclusion(emitter, 0.5), near(0.25, 0.05)],
  ])("take %s", async (_, prepare, expected) => {
    expect(
      await heardAt(await titleWith(attenuation, sound, { buses }), bearing(0, 50), prepare),
    ).toEqual(expected);
  });

  test("to reflections are reported, and leave support full", async () => {
    const title = await titleWith({}, { reflectionsBus: "wet" }, { buses });
    expect(title.program.diagnostics.map(({ code }) => code)).toContain("WARN_REFLECTIONS");
    expect(title.reportOf("go").support).toBe("full");
  });
});

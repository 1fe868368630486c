import { createListener, follow, getParameter, setAuxSends, setBusEmitter } from "bankroll";
import { setBusVolume, setDefaultListeners, setDistanceProbe, setListeners } from "bankroll";
import { setListenerOrientation, setListenerPosition, setListenerSpatialisation } from "bankroll";
import { describe, expect, test } from "vitest";
import { f32, join, u8 } from "../../../support/bank-writer/index.ts";
import { compiled } from "../../../support/compiled.ts";
import { follows } from "../../../support/mixing.ts";
import { centred, FADE, IN_3D, level, near, settled } from "../../../support/positioned.ts";
import { titleWith } from "../../../support/positioned.ts";
import { rms, sine } from "../../../support/rig.ts";

const positioning = { ...IN_3D, attenuation: "range" };
const unrouted = { listenerRelative: false };
/** It holds to about 0.5, so a sum that goes through it once differs from parts that each do. */
const limiter = [
  { pluginType: 0x6e0003, block: join([f32(-6.0206, 50, 0.001, 0.01, 0), u8(1, 1)]) },
];
const title = await compiled({
  attenuations: { range: { curves: { dryVolume: FADE } } },
  parameters: { trim: {}, far: { builtIn: "distance" } },
  buses: [
    { name: "world", rtpcs: [follows("trim", "busVolume")] },
    { name: "limited", effects: limiter },
    { name: "hall", kind: "auxBus" },
    { name: "radio", positioning, effects: limiter, children: [{ name: "voices" }] },
    { name: "horn", kind: "auxBus", positioning },
  ],
  events: {
    go: { ...level(1), positioning, outputBus: "world", usesGameSends: true },
    music: level(1),
    loud: {
      ...level(1, 1),
      positioning: { ...positioning, spatialisation: "none" },
      outputBus: "limited",
    },
    talk: { ...level(1), positioning: unrouted, outputBus: "voices" },
    announce: {
      ...level(1),
      positioning: unrouted,
      outputBus: "world",
      outputBusVolume: -200,
      userSends: ["horn"],
    },
    measured: { ...level(1), rtpcs: [follows("far", "lowPass")] },
  },
});
const { Events, Buses, Parameters } = title;

/** The emitter is 20 to the right of the first listener, and 40 to the left of the second. */
function splitScreen(of = title) {
  const audio = of.start();
  const second = createListener(audio);
  setListenerPosition(second, 60, 0, 0);
  setDefaultListeners(audio, [audio, second]);
  const emitter = audio.emitter();
  emitter.setPosition(20, 0, 0);
  return { audio, second, emitter };
}

/** What the limiter leaves of mono sounds, at 0.707 a side each, once both sides are panned to one. */
const limited = (sounds) => Math.SQRT2 * 0.5 * (sounds * Math.SQRT2) ** 0.02;

describe("several listeners", () => {
  test("each hears one voice from where it is, from the first frame", async () => {
    const { audio, second, emitter } = splitScreen();
    emitter.post(Events.go);
    expect((await audio.step(0.01)).map(([first]) => first)).toEqual(near(0.6, 0.8));
    expect(audio.log).toHaveLength(1);
    setListenerPosition(second, 90, 0, 0);
    expect(await settled(audio)).toEqual(near(0.3, 0.8));
    setListenerOrientation(second, 0, 0, 1);
    expect(await settled(audio)).toEqual(near(0, 1.1));
  });

  test("lists change under a playing sound, with no click", async () => {
    const { audio, second, emitter } = splitScreen();
    emitter.post(Events.go);
    let [last] = await settled(audio);
    for (const [listeners, heard] of [
      [[second], [0.6, 0]],
      [[], [0, 0]],
      [[audio], [0, 0.8]],
      [null, [0.6, 0.8]],
    ] as const) {
      setListeners(emitter, listeners);
      const [left, right] = await audio.step(0.2);
      expect([left.at(-1), right.at(-1)]).toEqual(near(...heard));
      const steps = left.map((sample, at) => Math.abs(sample - (left[at - 1] ?? last)));
      expect(Math.max(...steps)).toBeLessThan(0.01);
      last = left.at(-1);
    }
    second.dispose();
    expect(await settled(audio)).toEqual(near(0, 0.8));
    const third = createListener(audio);
    expect(await settled(audio)).toEqual(near(0, 0.8));
    setDefaultListeners(audio, [third]);
    expect(await settled(audio)).toEqual(near(0, 0.8));
  });

  test("a sound that began before there was a second listener reaches it", async () => {
    const audio = title.start();
    const emitter = audio.emitter();
    emitter.setPosition(20, 0, 0);
    emitter.post(Events.go);
    await settled(audio);
    const second = createListener(audio);
    follow(second, { worldMatrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 60, 0, 0, 1] });
    setListeners(emitter, [audio, second]);
    expect(await settled(audio)).toEqual(near(0.6, 0.8));
  });

  test("a 2D sound, or one posted on a listener, is heard once", async () => {
    const { audio, second, emitter } = splitScreen();
    emitter.post(Events.music);
    audio.post(Events.go);
    second.post(Events.go);
    expect(await settled(audio)).toEqual(centred(3));
    setListeners(emitter, []);
    expect(await settled(audio)).toEqual(centred(2));
  });

  test("each has its own instance of a bus, which follows its values", async () => {
    const { audio, second, emitter } = splitScreen();
    const playing = emitter.post(Events.loud);
    expect((await settled(audio, 0.2))[0]).toBeCloseTo(0.5 * (1.6 ** 0.02 + 1.2 ** 0.02), 2);
    playing.stop();
    emitter.post(Events.go);
    second.setParameter(Parameters.trim, -20);
    expect(await settled(audio, 0.2)).toEqual(near(0.06, 0.8));
    setBusVolume(audio, Buses.world, 0.5);
    expect(await settled(audio)).toEqual(near(0.03, 0.4));
  });

  test.each([false, true])("sends go to each one's aux bus (second alone: %s)", async (alone) => {
    const { audio, second, emitter } = splitScreen();
    if (alone) setListeners(emitter, [second]);
    setAuxSends(emitter, [{ bus: Buses.hall, level: 0.5 }]);
    emitter.post(Events.go);
    expect(await settled(audio)).toEqual(near(0.9, alone ? 0 : 1.2));
    setAuxSends(emitter, []);
    expect(await settled(audio, 0.4)).toEqual(near(0.6, alone ? 0 : 0.8));
  });

  test("all take the lowest filter", async () => {
    const lowPass = [
      [0, 0],
      [20, 30],
      [40, 100],
    ];
    const filtered = await titleWith({ curves: { lowPass } }, { samples: sine(7000, 480) });
    const { audio, emitter } = splitScreen(filtered);
    emitter.post(filtered.Events.go);
    // At 30, a low-pass has its corner at 7 kHz.
    const gains = (await audio.step(0.1)).map((side) => rms(side.subarray(2400)) * Math.SQRT2);
    expect(gains).toEqual([expect.closeTo(0.707, 2), expect.closeTo(0.707, 2)]);
  });

  test("the built-in distance is the nearest listener's, and each has its own probe", async () => {
    const { audio, second, emitter } = splitScreen();
    emitter.setPosition(50, 0, 0);
    const measured = emitter.post(Events.measured);
    await settled(audio);
    const [distance] = await Promise.all([getParameter(emitter, Parameters.far), audio.step(0.01)]);
    expect(distance).toBe(10);
    measured.stop();
    setDistanceProbe(second, emitter);
    emitter.post(Events.go);
    expect(await settled(audio)).toEqual(near(1, 0.5));
  });

  test("a listener can keep to its own speakers", async () => {
    const { audio, second, emitter } = splitScreen();
    setListenerSpatialisation(audio, false, [1, 0]);
    setListenerSpatialisation(second, false, [0, 0.5]);
    emitter.post(Events.go);
    expect(await settled(audio)).toEqual(near(0.8 * Math.SQRT1_2, 0.3 * Math.SQRT1_2));
  });

  test("a bus that is put at an emitter is heard by each", async () => {
    const { audio, emitter } = splitScreen();
    setBusEmitter(audio, Buses.radio, emitter);
    audio.emitter().post(Events.talk);
    expect(await settled(audio, 0.2)).toEqual(near(0.6 * limited(1), 0.8 * limited(1)));
    emitter.setPosition(10, 0, 0);
    expect(await settled(audio)).toEqual(near(0.5 * limited(1), 0.9 * limited(1)));
  });
});

describe("a bus with positioning", () => {
  const at = (audio, x) => {
    const emitter = audio.emitter();
    emitter.setPosition(x, 0, 0);
    return emitter;
  };

  test("runs its effects on each emitter's sum, and then positions that", async () => {
    const audio = title.start();
    const [left, right] = [at(audio, -50), at(audio, 20)];
    for (const emitter of [left, right, right]) emitter.post(Events.talk);
    expect(await settled(audio, 0.2)).toEqual(near(0.5 * limited(1), 0.8 * limited(2)));
    left.setPosition(-75, 0, 0);
    expect(await settled(audio)).toEqual(near(0.25 * limited(1), 0.8 * limited(2)));
  });

  test("positions what an emitter sends to it", async () => {
    const audio = title.start();
    for (const x of [-50, 20]) at(audio, x).post(Events.announce);
    expect(await settled(audio)).toEqual(near(0.5, 0.8));
  });

  test("is heard by each listener", async () => {
    const { audio, second, emitter } = splitScreen();
    emitter.post(Events.announce);
    expect((await audio.step(0.01)).map(([first]) => first)).toEqual(near(0.6, 0.8));
    setListeners(emitter, [second]);
    expect(await settled(audio)).toEqual(near(0.6, 0));
  });

  test("passes an idle instance to the next emitter", async () => {
    const audio = title.start();
    for (const x of [10, 20, 30, 40]) {
      const playing = at(audio, x).post(Events.talk);
      expect(await settled(audio, 0.2)).toEqual(near(0, (1 - x / 100) * limited(1)));
      playing.stop();
      await audio.step(0.2);
    }
    expect(audio.engine.mixer.buses.filter(({ owner }) => owner)).toHaveLength(2);
  });
});

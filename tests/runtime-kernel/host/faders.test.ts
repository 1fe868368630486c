import { at, createBus, disposeBus, distancePositioning, setAuxSends } from "bankroll";
import { setBusEmitter, setBusMuted, setBusPan, setBusVolume, setLimiter } from "bankroll";
import { setMuted, setPan, setVolume } from "bankroll";
import { bus, gameSends, sound } from "bankroll/v2";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { largestError, peak } from "../../support/measure.ts";
import { clip, master, nextId, playing, RATE, rig, runs, sine, steady } from "../../support/rig.ts";

let audio;
beforeEach(() => void (audio = rig()));
afterEach(() => expect(audio.diagnostics).toEqual([]));

const one = (settings = {}) => playing(steady(1, RATE, settings));
const soundOf = (...channels) =>
  playing(sound({ id: nextId(), bus: master, source: clip(channels) }));
const level = (value) => new Float32Array(RATE).fill(value);
const settled = async () => (await audio.step(0.03)).map((side) => side.at(-1));
const near = (...values) => values.map((value) => expect.closeTo(value, 5));

describe("volume", () => {
  test("the master's, a bus's, an emitter's and an event's multiply, from the first sample", async () => {
    const child = bus({ id: nextId(), parent: master });
    const emitter = audio.emitter();
    setVolume(audio, 0.5);
    setBusVolume(audio, child, 0.8);
    setVolume(emitter, 0.25);
    setVolume(emitter.post(one({ bus: child })), 3);
    audio.post(playing(steady(0.1, RATE)));
    await audio.flush();
    expect(runs((await audio.step(0.1))[0])).toEqual([[0.35, 4800]]);
  });

  const rises = {
    linear: (t) => t,
    exponential: (t) => (10 ** (5 * t) - 1) / 99_999,
    logarithmic: (t) => Math.log10(1 + 99 * t) / 2,
  };
  const setters = {
    master: (_, ...rest) => setVolume(audio, ...rest),
    bus: (_, ...rest) => setBusVolume(audio, master, ...rest),
    event: setVolume,
  };
  const cases = Object.keys(rises).flatMap((curve) =>
    Object.keys(setters).map((on) => [curve, on]),
  );
  test.each(cases)("a %s ramp on the %s follows its curve down and up", async (curve, on) => {
    const post = audio.post(one());
    at(audio, 1000 / RATE, () => setters[on](post, 0, { seconds: 0.1, curve }));
    at(audio, 7000 / RATE, () => setters[on](post, 0.5, { seconds: 0.1, curve }));
    await audio.flush();
    const [left] = await audio.step(0.3);
    const progress = (frames) => Math.min(Math.max(frames / 4800, 0), 1);
    const expected = (frame) =>
      frame < 7000
        ? rises[curve](1 - progress(frame - 1000))
        : 0.5 * rises[curve](progress(frame - 7000));
    expect(largestError(left, expected)).toBeLessThan(1e-6);
  });

  test("mute takes 10 ms, keeps the volume and lets the sound go on", async () => {
    const post = audio.post(one());
    setVolume(audio, 0.5);
    await audio.step(1280 / RATE);
    setMuted(audio, true);
    const [left] = await audio.step(0.02);
    expect(largestError(left, (frame) => 0.5 * Math.max(1 - frame / 480, 0))).toBeLessThan(1e-6);
    setMuted(audio, false);
    setVolume(audio, NaN);
    expect(audio.diagnostics.splice(0)).toMatchObject([{ code: "WARN_NOT_FINITE" }]);
    expect(await settled()).toEqual([0.5, 0.5]);
    await audio.finish();
    expect(await post.ended).toBe("finished");
    expect(() => setVolume(audio, 1, { curve: "cubic" })).toThrow(/cubic/);
  });

  test("a bus's level reaches what is sent from under it, once", async () => {
    const [effects, reverb] = [createBus({ parent: master }), createBus({ parent: master })];
    const emitter = audio.emitter();
    setAuxSends(emitter, [{ bus: reverb, level: 0.5 }]);
    emitter.post(one({ bus: effects, features: [gameSends({ id: nextId() })] }));
    expect(await settled()).toEqual(near(1.5, 1.5));
    setBusVolume(audio, master, 0.5);
    expect(await settled()).toEqual(near(0.75, 0.75));
    setBusMuted(audio, effects, true);
    expect(await settled()).toEqual([0, 0]);
  });
});

describe("pan", () => {
  test("a mono sound keeps its power", async () => {
    const post = audio.post(soundOf(level(1)));
    setPan(post, 0.5);
    expect(await settled()).toEqual(near(Math.cos((3 * Math.PI) / 8), Math.sin((3 * Math.PI) / 8)));
    setPan(post, -7);
    expect(await settled()).toEqual(near(1, 0));
  });

  test("stereo folds one side into the other", async () => {
    audio.post(soundOf(level(0.4), level(0.2)));
    setBusPan(audio, master, 1 / 3);
    expect(await settled()).toEqual(near(0.4 * Math.cos(Math.PI / 6), 0.2 + 0.4 / 2));
    setBusPan(audio, master, -1);
    expect(await settled()).toEqual(near(0.6, 0));
  });
});

describe("the limiter", () => {
  test("holds a loud mix under its ceiling without clipping it, until it is taken out", async () => {
    const loud = sine(1000, RATE).map((sample) => 4 * sample);
    audio.post(soundOf(loud, loud));
    setLimiter(audio, true, { ceiling: -6 });
    const [left] = await audio.step(0.2);
    expect(peak(left)).toBeLessThanOrEqual(Math.fround(10 ** (-6 / 20)));
    const end = left.slice(-480);
    expect(peak(end)).toBeGreaterThan(0.47);
    expect(largestError(end, (frame) => (loud[frame] * peak(end)) / 4)).toBeLessThan(1e-3);
    setLimiter(audio, false);
    await audio.step(0.7);
    expect(peak((await audio.step(0.01))[0])).toBeCloseTo(4, 1);
  });

  test("passes a quiet sound whole, with no delay", async () => {
    setLimiter(audio, true);
    audio.post(playing(steady(0.5, 1280)));
    await audio.flush();
    expect(runs((await audio.finish())[0])[0]).toEqual([0.5, 1280]);
  });
});

describe("the game's buses", () => {
  test("nest, and sound from an emitter", async () => {
    const outer = createBus({ positioning: distancePositioning() });
    const inner = createBus({ parent: outer });
    setBusVolume(audio, inner, 0.5);
    audio.post(one({ bus: inner }));
    expect(await settled()).toEqual([0.5, 0.5]);
    const radio = audio.emitter();
    setBusEmitter(audio, outer, radio);
    radio.setPosition(2, 0, 0);
    const [left, nearer] = await settled();
    radio.setPosition(8, 0, 0);
    const [, farther] = await settled();
    expect([left, nearer / farther]).toEqual(near(0, 4));
  });

  test("disposal stops what is under one, removes it and refuses later sounds", async () => {
    const outer = createBus({ parent: master });
    const event = one({ bus: createBus({ parent: outer }) });
    const post = audio.post(event);
    audio.post(playing(steady(0.25, RATE)));
    await audio.step(0.01);
    disposeBus(audio, outer);
    expect((await audio.step(0.1))[0].at(-1)).toBe(0.25);
    expect([await post.ended, audio.engine.mixer.buses.length]).toEqual(["stopped", 1]);
    expect(await audio.post(event).ended).toBe("refused");
    expect(audio.diagnostics.splice(0)).toMatchObject([{ code: "WARN_BUS_DISPOSED" }]);
    expect(() => disposeBus(audio, master)).toThrow(/createBus/);
  });
});

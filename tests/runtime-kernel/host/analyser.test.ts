import { bus, sound } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import { createAnalyser } from "../../../runtime-kernel/host/taps/index.ts";
import {
  clip,
  decibels,
  master,
  nextId,
  playing,
  RATE,
  rig,
  sine,
  steady,
} from "../../support/rig.ts";

describe("createAnalyser", () => {
  test("a sine shows in its bin at an AnalyserNode's level, and the waveform is the output", async () => {
    const audio = rig();
    const tone = sine((64 * RATE) / 1024, RATE);
    const analyser = createAnalyser(audio, { fftSize: 1024, smoothing: 0, maxDecibels: 0 });
    audio.post(playing(sound({ id: nextId(), bus: master, source: clip([tone, tone]) })));
    const [left] = await audio.step((768 * 8) / RATE);

    const spectrum = analyser.spectrum();
    // Half of the amplitude is at the negative frequency, and the window's mean is 0.42.
    expect(spectrum[64]).toBeCloseTo(decibels(0.5 * 0.42), 3);
    expect(spectrum[70]).toBeLessThan(-120);
    expect(analyser.spectrum(new Uint8Array(512))[64]).toBe(220);
    expect(analyser.waveform()).toEqual(left.slice(-1024));
    expect(audio.diagnostics).toEqual([]);
  });

  test("a bus, an emitter and a playing event are each heard alone, and the mix is unchanged", async () => {
    const audio = rig();
    const child = bus({ id: nextId(), parent: master, busVolume: decibels(0.5) });
    const emitter = audio.emitter();
    emitter.post(playing(steady(0.1, RATE)));
    emitter.post(playing(steady(0.02, RATE)));
    audio.post(playing(steady(0.4, RATE, { bus: child })));
    const one = audio.post(playing(steady(0.3, RATE)));
    await audio.step(0.01);
    const analysers = [
      createAnalyser(audio, { bus: child }),
      createAnalyser(emitter),
      createAnalyser(one),
      createAnalyser(audio),
    ];
    const [left] = await audio.step(0.1);
    expect(analysers.map((analyser) => analyser.waveform()[0])).toEqual(
      [0.2, 0.12, 0.3, 0.62].map((level) => expect.closeTo(level, 5)),
    );
    expect(left.every((sample) => Math.abs(sample - 0.62) < 1e-6)).toBe(true);
    expect(audio.diagnostics).toEqual([]);
  });

  test("it can hear one side, falls silent with the sound, and leaves nothing when disposed of", async () => {
    const audio = rig();
    await audio.flush();
    const handlers = Object.keys(audio.session.handlers);
    const cleanUps = [...audio.session.cleanUps];
    const analyser = createAnalyser(audio, { channel: "right", fftSize: 32, smoothing: 0.1 });
    const source = clip([new Float32Array(4800).fill(1), new Float32Array(4800).fill(-0.5)]);
    audio.post(playing(sound({ id: nextId(), bus: master, source })));
    await audio.step(0.05);
    expect([...analyser.waveform(new Uint8Array(2))]).toEqual([64, 64]);
    await audio.step(0.5);
    expect(new Set(analyser.waveform())).toEqual(new Set([0]));
    expect(new Set(analyser.spectrum())).toEqual(new Set([-Infinity]));
    analyser.dispose();
    await audio.step(0.01);
    expect(Object.keys(audio.session.handlers)).toEqual(handlers);
    expect([audio.session.cleanUps, audio.diagnostics]).toEqual([cleanUps, []]);
  });

  test("bad options are refused", () => {
    const audio = rig();
    expect(() => createAnalyser(audio, { fftSize: 1000 })).toThrow(/power of two/);
    expect(() => createAnalyser(audio, { smoothing: 1 })).toThrow(/smoothing/);
    expect(() => createAnalyser(audio, { bus: undefined })).toThrow(/Buses/);
    expect(() => createAnalyser(audio.emitter(), { bus: master })).toThrow(/Audio object/);
  });
});

import { createAnalyser, createSound, defineEffect, distancePositioning, feed } from "bankroll";
import { follow, followEveryFrame, playSound, type WebAudio } from "bankroll";
import { afterEach, expect, test, vi } from "vitest";
import { inserts } from "../../../runtime-kernel/link/mixing/inserts.ts";
import { playing, RATE, rig, steady } from "../../support/rig.ts";

afterEach(() => vi.unstubAllGlobals());

const flat = { sampleRate: RATE, channels: [new Float32Array(480).fill(0.5)] };

test("a positioning, an analyser and a frame loop for each play leave nothing behind", async () => {
  vi.stubGlobal("requestAnimationFrame", () => 1);
  vi.stubGlobal("cancelAnimationFrame", () => {});
  const audio = rig();
  const { linker, handlers, cleanUps } = audio.session;
  const sound = await createSound(audio, flat);
  const sizesAfterPlay = async () => {
    createAnalyser(playSound(audio, sound, { positioning: distancePositioning({ rolloff: 2 }) }));
    followEveryFrame(audio)();
    await audio.finish();
    return [linker.records.length, Object.keys(handlers).length, cleanUps.length];
  };
  expect(await sizesAfterPlay()).toEqual(await sizesAfterPlay());
});

test("a three.js object that has not been drawn yet is followed from where it is", async () => {
  const elements = Array.from({ length: 16 }, (_, at) => +(at % 5 === 0));
  const audio = rig();
  const emitter = audio.emitter();
  follow(emitter, { matrixWorld: { elements }, updateWorldMatrix: () => (elements[14] = -10) });
  emitter.post(await createSound(audio, flat, { positioning: distancePositioning() }));
  const [left] = await audio.finish();
  expect(left[200]).toBeCloseTo(0.05 * Math.SQRT1_2, 5);
});

test("an element from another origin is refused, and not silenced, unless it has crossOrigin", () => {
  vi.stubGlobal("location", { origin: "https://game.example" });
  const createMediaElementSource = vi.fn(() => ({}));
  const context = { createMediaStreamSource() {}, createMediaElementSource };
  const audio = Object.assign(rig(), { context, node: {} } as unknown as WebAudio);
  const element = { src: "https://files.example/song.mp3", currentSrc: "", crossOrigin: null };
  expect(() => feed(audio, element as never)).toThrow(/needs crossOrigin/);
  expect(createMediaElementSource).not.toHaveBeenCalled();
});

test("an effect plays although esbuild's keepNames has put its helper in it", async () => {
  const create = new Function(`return () => ({
    process: __name((channels) => channels.forEach((samples) => samples.fill(0.25)), "process"),
  })`)();
  const effect = defineEffect({ name: "named", read: () => ({}), create });
  const audio = rig();
  audio.post(
    playing(steady(1, 480, { features: [inserts({ chain: () => [effect({ block: [] })] })] })),
  );
  expect([(await audio.finish())[0][100], audio.diagnostics]).toEqual([0.25, []]);
});

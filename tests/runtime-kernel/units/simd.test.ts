import { at, enableSimd } from "bankroll";
import { bus, sound } from "bankroll/v2";
import { afterEach, expect, test, vi } from "vitest";
import { everyFeature } from "../../support/bank-writer/every-feature.ts";
import { compiled } from "../../support/compiled.ts";
import { clip, master, nextId, playing, rig, samplesOf, steady } from "../../support/rig.ts";
import { energyOf, largestDifference } from "../../support/wav-file.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** Full scale, with a level at 0 Hz and a sweep over every frequency. */
const sweep = (side: number) =>
  samplesOf(9001, (frame) => 0.2 + 0.8 * Math.sin(side + frame ** 2 / 5000));

async function bothWays(start, play: (audio) => unknown, seconds: number) {
  const outputs: Float32Array[][] = [];
  for (const simd of [false, true]) {
    const audio = start();
    if (simd) enableSimd(audio);
    await play(audio);
    await audio.flush();
    outputs.push(await audio.step(seconds));
  }
  return { energy: energyOf(outputs[0]), difference: largestDifference(outputs[0], outputs[1]) };
}

test.each([
  {},
  { pitch: -2400 },
  { pitch: 2400 },
  { pitch: 1, lowPass: 1 },
  { pitch: 300, lowPass: 50 },
  { lowPass: 100 },
  { highPass: 1 },
  { highPass: 100 },
  { pitch: -77, lowPass: 40, highPass: 30 },
])("it matches the plain loops with %o, over loops, odd slices and a fade", async (settings) => {
  for (const channels of [[sweep(0)], [sweep(0), sweep(1)]]) {
    const source = clip(channels, { sampleRate: 44_100 });
    const event = playing(sound({ id: nextId(), bus: master, source, loops: 0, ...settings }));
    function play(audio) {
      const handle = at(audio, 37 / 48_000, () => audio.post(event));
      at(audio, 0.4001, () => handle.stop(0.05));
    }
    const { energy, difference } = await bothWays(rig, play, 0.5);
    expect(energy).toBeGreaterThan(0.01);
    expect(difference).toBeLessThan(2e-6);
  }
});

test("it matches the plain loops on every feature", async () => {
  const { Events, start } = await compiled(everyFeature);
  for (const event of Object.values(Events)) {
    const { difference } = await bothWays(start, (audio) => audio.emitter().post(event), 0.5);
    expect(difference, event.name).toBeLessThan(1e-4);
  }
});

test("it takes over a voice that is playing, and leaves the plain loops only the bus", async () => {
  const audio = rig();
  audio.post(playing(steady(0.5, 48_000, { pitch: 100, lowPass: 20 })));
  await audio.step(0.1);
  const plain = audio.engine.loops;
  enableSimd(audio);
  enableSimd(audio);
  const [resample, mix] = [vi.spyOn(plain, "interpolate"), vi.spyOn(plain, "mix")];
  const [left] = await audio.step(0.1);
  expect(left.every((sample) => Math.abs(sample - 0.5) < 1e-6)).toBe(true);
  expect(resample).not.toHaveBeenCalled();
  expect(new Set(mix.mock.calls.map((call) => call[2]))).toEqual(
    new Set([audio.engine.output.buffers]),
  );
});

test("more buses than its memory holds are all heard", async () => {
  const audio = rig({ oneShotVoices: 300 });
  enableSimd(audio);
  for (let count = 0; count < 300; count++) {
    audio.post(playing(steady(0.001, 4800, { bus: bus({ id: nextId(), parent: master }) })));
  }
  const [left] = await audio.step(0.05);
  expect(left.at(-1)).toBeCloseTo(0.3, 4);
});

test("where WebAssembly is refused, it says so and plays on", async () => {
  vi.stubGlobal("WebAssembly", undefined);
  const audio = rig();
  enableSimd(audio);
  audio.post(playing(steady(0.5, 4800)));
  const [left] = await audio.step(0.05);
  expect(left.at(-1)).toBe(0.5);
  expect(audio.diagnostics.map(({ code }) => code)).toEqual(["WARN_NO_SIMD"]);
});

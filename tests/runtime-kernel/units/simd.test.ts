import { at, breakLoops, enableSimd, pause, resume } from "bankroll";
import { bus, sound } from "bankroll/v2";
import { afterEach, expect, test, vi } from "vitest";
import { Loops } from "../../../runtime-kernel/engine/index.ts";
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

/** An engine that starts where WebAssembly is refused. */
function plainly(start) {
  vi.stubGlobal("WebAssembly", undefined);
  const audio = start();
  vi.unstubAllGlobals();
  return audio;
}

async function bothWays(start, play: (audio) => unknown, seconds: number) {
  const outputs: Float32Array[][] = [];
  for (const simd of [false, true]) {
    const audio = simd ? start() : plainly(start);
    expect(audio.engine.innerLoops.constructor === Loops).toBe(!simd);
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
    expect(difference).toBeLessThan(1e-5);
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
  const source = clip([sweep(0), sweep(1)]);
  const event = playing(sound({ id: nextId(), bus: master, source, pitch: 100, lowPass: 60 }));
  const [plain, audio] = [plainly(rig), rig()];
  audio.engine.innerLoops = new Loops();
  for (const each of [plain, audio]) {
    each.post(event);
    await each.step(0.05);
  }
  const expected = await plain.step(0.1);
  enableSimd(audio);
  enableSimd(audio);
  const resample = vi.spyOn(Loops.prototype, "resample");
  const mix = vi.spyOn(Loops.prototype, "mix");
  expect(largestDifference(await audio.step(0.1), expected)).toBeLessThan(2e-6);
  expect(resample).not.toHaveBeenCalled();
  expect(new Set(mix.mock.calls.map((call) => call[5]))).toEqual(
    new Set([audio.engine.output.buffers]),
  );
  expect(audio.diagnostics).toEqual([]);
});

test("a crowd of every kind matches, as its voices start, end and share lanes", async () => {
  const buses = [0, 1, 2].map(() => bus({ id: nextId(), parent: master }));
  const events = Array.from({ length: 37 }, (_, voice) => {
    const source = clip(voice % 3 ? [sweep(voice)] : [sweep(0), sweep(voice)]);
    const filters = { lowPass: (voice % 4) * 20, highPass: (voice % 5) * 15 };
    const settings = { source, volume: -20, pitch: (voice - 12) * 100, ...filters };
    return playing(sound({ id: nextId(), bus: buses[voice % 3], ...settings }));
  });
  const play = (audio) =>
    events.forEach((event, voice) => at(audio, voice * 0.00041, () => audio.post(event)));
  const { energy, difference } = await bothWays(rig, play, 0.2);
  expect(energy).toBeGreaterThan(1);
  expect(difference).toBeLessThan(2e-6);
});

test("it matches while voices with sends change, pause, fade and leave their loops", async () => {
  const follows = (property: string, from: number, to: number) => ({
    parameter: "amount",
    property,
    scaling: "none",
    points: [
      [0, from],
      [1, to],
    ],
  });
  const rtpcs = [
    follows("lowPass", 0, 70),
    follows("highPass", 40, 0),
    follows("pitch", 0, 1500),
    follows("volume", -6, -20),
    follows("userSend0LowPass", 30, 0),
  ];
  const loop = (samples) => ({ samples, loops: 0, rtpcs, userSends: ["hall"] });
  const { Events, Parameters, start } = await compiled({
    buses: [{ name: "hall", kind: "auxBus" }],
    events: {
      mono: loop(sweep(0)),
      stereo: { ...loop([sweep(1), sweep(2)]), loopPoints: { start: 1500, end: 6000 } },
    },
  } as any);
  function play(audio) {
    const [mono, stereo] = [audio.post(Events.mono), audio.post(Events.stereo)];
    for (const [turn, amount] of [0.3, 0.31, 1, 0.6, 0, 0.2].entries()) {
      at(audio, 0.03 + turn * 0.0517, () => audio.setParameter(Parameters.amount, amount));
    }
    at(audio, 0.19, () => pause(mono));
    at(audio, 0.25, () => resume(mono));
    at(audio, 0.35, () => breakLoops(stereo));
    at(audio, 0.45, () => mono.stop(0.05));
  }
  const { energy, difference } = await bothWays(start, play, 0.6);
  expect(energy).toBeGreaterThan(100);
  expect(difference).toBeLessThan(1e-5);
});

test.each([
  ["of a few frames", [4000, 4007], 0],
  ["shorter than a block", [4000, 4100], 0],
  ["that is left after its passes", [1500, 6000], 3],
])("it matches over a loop %s", async (_, loop, loops) => {
  for (const pitch of [0, 130, 1500]) {
    const source = clip([sweep(0), sweep(1)], { loop });
    const event = playing(sound({ id: nextId(), bus: master, source, loops, pitch, lowPass: 20 }));
    const { energy, difference } = await bothWays(rig, (audio) => audio.post(event), 0.5);
    expect(energy).toBeGreaterThan(100);
    expect(difference).toBeLessThan(1e-5);
  }
});

test("a voice that plays on unchanged matches while other media pushes its pages out", async () => {
  const slow = { source: clip([sweep(0)]), loops: 0, pitch: -2400, lowPass: 30 };
  const events = [playing(sound({ id: nextId(), bus: master, ...slow }))];
  for (let count = 0; count < 150; count++) {
    const source = clip([sweep(count), sweep(-count)]);
    events.push(playing(sound({ id: nextId(), bus: master, source, pitch: 1100, volume: -50 })));
  }
  const play = (audio) => events.forEach((event) => audio.post(event));
  const { energy, difference } = await bothWays(rig, play, 0.15);
  expect(energy).toBeGreaterThan(100);
  expect(difference).toBeLessThan(1e-5);
});

test("more sounding media than its pages hold is all heard, each as itself", async () => {
  const audio = rig({ oneShotVoices: 600 });
  // Each has two channels, and goes on to a second page.
  for (let count = 1; count <= 600; count++) audio.post(playing(steady(count / 2 ** 18, 1600)));
  const [left] = await audio.step(1500 / 48_000);
  expect(new Set(left)).toEqual(new Set([(600 * 601) / 2 / 2 ** 18]));
});

test("more buses than its memory holds are all heard", async () => {
  const audio = rig({ oneShotVoices: 300 });
  for (let count = 0; count < 300; count++) {
    audio.post(playing(steady(0.001, 4800, { bus: bus({ id: nextId(), parent: master }) })));
  }
  const [left] = await audio.step(0.05);
  expect(left.at(-1)).toBeCloseTo(0.3, 4);
});

test("where WebAssembly is refused it plays on, and says so only to a game that asks", async () => {
  const audio = plainly(rig);
  audio.post(playing(steady(0.5, 48_000)));
  expect((await audio.step(0.05))[0].at(-1)).toBe(0.5);
  expect(audio.diagnostics).toEqual([]);
  enableSimd(audio);
  expect((await audio.step(0.05))[0].at(-1)).toBe(0.5);
  expect(audio.diagnostics.map(({ code }) => code)).toEqual(["WARN_NO_SIMD"]);
});

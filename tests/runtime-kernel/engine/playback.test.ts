import { at } from "bankroll";
import { play, sound, stop } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import {
  clip,
  eventOf,
  master,
  nextId,
  playing,
  RATE,
  rig,
  runs,
  samplesOf,
  sine,
  steady,
} from "../../support/rig.ts";

describe("Play and Stop", () => {
  test("a delay lands on its frame, inside a block", async () => {
    const audio = rig();
    const { ended } = audio.post(playing(steady(0.5, 100), { delay: 301 / RATE }));
    await audio.flush();
    expect(runs((await audio.step(512 / RATE))[0])).toEqual([
      [0, 301],
      [0.5, 100],
      [0, 111],
    ]);
    expect(await ended).toBe("finished");
  });

  test("an initial delay adds to the action's", async () => {
    const audio = rig();
    audio.post(playing(steady(1, 10, { initialDelay: 20 / RATE }), { delay: 30 / RATE }));
    await audio.flush();
    expect(runs((await audio.step(64 / RATE))[0])).toEqual([
      [0, 50],
      [1, 10],
      [0, 4],
    ]);
  });

  test("a fade-in follows its curve", async () => {
    const audio = rig();
    audio.post(playing(steady(1, RATE), { fade: 0.5, curve: "sine" }));
    const [left] = await audio.step(0.6);
    for (const frame of [0, 1000, 12_000, 23_999, 24_000]) {
      expect(left[frame]).toBeCloseTo(Math.sin((Math.PI / 2) * (frame / 24_000)), 4);
    }
  });

  test("a Stop fades from its frame, and from wherever a fade-in had reached", async () => {
    const node = steady(1, RATE, { loops: 0 });
    const audio = rig();
    const { ended } = audio.post(
      eventOf(play({ node, fade: 1 }), stop({ target: { node: node.id }, delay: 0.25, fade: 0.1 })),
    );
    const [left] = await audio.step(0.5);
    expect(left[12_000]).toBeCloseTo(0.25, 5);
    expect(left[14_400]).toBeCloseTo(0.125, 5);
    expect(left.findLastIndex(Boolean)).toBe(16_799);
    expect(await ended).toBe("stopped");
  });

  test("a stop with no fade still takes 10 ms", async () => {
    const audio = rig();
    const handle = audio.post(playing(steady(1, RATE)));
    at(audio, 1000 / RATE, () => handle.stop());
    const [left] = await audio.step(0.1);
    expect([left[1000], left[1240], left[1480]].map((level) => +level.toFixed(5))).toEqual([
      1, 0.5, 0,
    ]);
  });

  test("Play then Stop on one frame is silent; Stop then Play sounds", async () => {
    const node = steady(1, 64);
    const [start, end] = [play({ node }), stop({ target: { node: node.id } })];
    for (const [actions, level] of [
      [[start, end], 0],
      [[end, start], 1],
    ] as const) {
      const audio = rig();
      audio.post(eventOf(...actions));
      expect(runs((await audio.step(64 / RATE))[0])).toEqual([[level, 64]]);
    }
  });

  test("a Stop reaches only its own emitter unless it is global", async () => {
    const node = steady(0.25, RATE);
    for (const [global, level] of [
      [false, 0.25],
      [true, 0],
    ] as const) {
      const audio = rig();
      const [first, second] = [audio.emitter(), audio.emitter()];
      first.post(playing(node));
      second.post(playing(node));
      first.post(eventOf(stop({ target: { node: node.id }, global })));
      expect((await audio.step(0.1))[0].at(-1)).toBe(level);
    }
  });
});

describe("media", () => {
  const soundOf = (source, settings = {}) =>
    sound({ id: nextId(), bus: master, source, ...settings });
  const counting = samplesOf(6, (frame) => frame + 1);

  test("loops repeat the loop region, between the intro and the outro", async () => {
    const audio = rig();
    audio.post(playing(soundOf(clip([counting, counting], { loop: [2, 4] }), { loops: 3 })));
    expect([...(await audio.step(12 / RATE))[0]]).toEqual([1, 2, 3, 4, 3, 4, 3, 4, 5, 6, 0, 0]);
  });

  test("mono reaches each side at -3 dB, and stereo keeps its sides", async () => {
    const audio = rig();
    audio.post(playing(soundOf(clip([Float32Array.of(1)]))));
    audio.post(playing(soundOf(clip([Float32Array.of(0, 0.5), Float32Array.of(0, -0.25)]))));
    const [left, right] = await audio.step(2 / RATE);
    expect([...left, ...right]).toEqual([Math.SQRT1_2, 0.5, Math.SQRT1_2, -0.25].map(Math.fround));
  });

  test.each([
    { sampleRate: 44_100, pitch: 0 },
    { sampleRate: 48_000, pitch: 700 },
    { sampleRate: 22_050, pitch: -1200 },
  ])(
    "a looping sine at $sampleRate Hz and $pitch cents stays a sine",
    async ({ sampleRate, pitch }) => {
      // 50 ms holds a whole number of cycles at each rate once doubled.
      const cycle = sine(400, sampleRate / 10, sampleRate);
      const audio = rig();
      audio.post(playing(soundOf(clip([cycle, cycle], { sampleRate }), { loops: 0, pitch })));
      const [left] = await audio.step(0.5);
      const ideal = sine(400 * 2 ** (pitch / 1200), left.length);
      // Linear interpolation would be off by 3e-4 to 1.6e-3. The first six frames of media are left
      // out, since the silence before them is within the kernel.
      const errors = left.map((sample, frame) => Math.abs(sample - ideal[frame])).subarray(27);
      expect(Math.max(...errors)).toBeLessThan(2e-4);
    },
  );

  test("media that cannot be loaded fails only its own sound, and names the file", async () => {
    const audio = rig();
    const broken = { ...clip([counting]), file: "absent.ogg" };
    const failing = audio.post(playing(soundOf(broken)));
    audio.post(playing(steady(0.5, 64)));
    expect(runs((await audio.step(64 / RATE))[0])).toEqual([[0.5, 64]]);
    expect(await failing.ended).toBe("failed");
    expect(audio.diagnostics).toMatchObject([{ message: expect.stringContaining("absent.ogg") }]);
  });
});

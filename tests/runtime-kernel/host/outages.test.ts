import { memoryUsed, unload } from "bankroll";
import { encodeFloatWav } from "bankroll/node";
import { bus, convolutionReverb, inserts, localised, slotted, sound } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import { compiled } from "../../support/compiled.ts";
import { clip, master, nextId, playing, RATE, rig, runs } from "../../support/rig.ts";
import { continuous, level } from "../units/containers/support.ts";

const WET = {
  mode: "filter",
  preDelay: 0,
  inputSpread: 180,
  outputSpread: 180,
  frontLevel: 0,
  dryLevel: -96.3,
  wetLevel: 0,
} as const;
const levelFor = (seconds, value = 0.5) =>
  [0, 1].map(() => new Float32Array(seconds * RATE).fill(value));
const eventWith = (source, settings = {}) =>
  playing(sound({ id: nextId(), bus: master, source, ...settings }));
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);
const framesAt = (value, samples) => runs(samples).find(([level]) => level === value)?.[1] ?? 0;

/** Media that comes when the test says, while time runs on. */
function delayed(channels) {
  let arrive;
  const coming = new Promise((resolve) => (arrive = () => resolve(channels)));
  return [Object.assign(clip(channels), { obtain: () => coming }), arrive];
}

describe("a one-shot's media is late", () => {
  test.each([
    { length: 3, late: 2.9, reason: "finished" },
    { length: 3, late: 3.1, reason: "refused" },
    { length: 0.1, late: 0.9, reason: "finished" },
    { length: 0.1, late: 1.1, reason: "refused" },
    { length: 0.5, loops: 4, late: 1.9, reason: "finished" },
    { length: 0.5, maxLateSeconds: 2, late: 1.9, reason: "finished" },
    { length: 2, language: "French", late: 1.9, reason: "finished" },
    { length: 2, language: "French", late: 2.1, reason: "refused" },
  ])("%j", async ({ length, loops = 1, late, reason, ...options }) => {
    const [media, arrive] = delayed(levelFor(length));
    const source = options.language ? localised({ variants: [["French", media]] }) : media;
    const audio = rig(options);
    const { ended } = audio.post(eventWith(source, { loops }));
    await audio.step(late);
    arrive();
    const [left] = await audio.finish();
    const plays = reason === "finished";
    expect([await ended, framesAt(0.5, left), codesOf(audio)]).toEqual(
      plays ? [reason, length * loops * RATE, []] : [reason, 0, ["WARN_MEDIA_LATE"]],
    );
  });

  test("a late impulse response counts too", async () => {
    const [response, arrive] = delayed([Float32Array.of(1)]);
    const chain = () => [slotted(convolutionReverb(WET), { response })];
    const audio = rig();
    const { ended } = audio.post(
      eventWith(clip(levelFor(0.1)), { features: [inserts({ chain })] }),
    );
    await audio.step(1.1);
    arrive();
    await audio.finish();
    expect(await ended).toBe("refused");
  });
});

describe("after an outage of 30 seconds", () => {
  const endless = (transition) =>
    continuous([level(0.5, 4800), level(0.5, 4801)], { loops: 0, transition });

  test.each([
    ["a loop", level(0.5, 4800, { loops: 0 })],
    ["a streamed loop", level(0.5, 11 * RATE, { loops: 0 })],
    ["an endless container", endless("none")],
    ["an endless sample-accurate container", endless("sampleAccurate")],
    ["an endless cross-fading container", endless("crossfadeAmplitude")],
  ])("%s comes back", async (_, play) => {
    const title = await compiled({ events: { play } });
    let down = true;
    const audio = title.start({
      media: (file) => (down ? Promise.reject("404") : title.program.mediaFiles.get(file)),
    });
    const playing = audio.post(title.Events.play);
    await audio.step(30);
    down = false;
    await audio.step(4.1);
    const [left] = await audio.step(0.5);
    expect(Math.min(...left)).toBeCloseTo(0.5, 2);
    expect(new Set(codesOf(audio))).toEqual(new Set(["ERR_MEDIA_LOAD"]));
    playing.stop();
    await audio.finish();
    expect(await playing.ended).toBe("stopped");
  });

  test("a bus gets its impulse response", async () => {
    const response = clip([Float32Array.of(0.5)]);
    const source = clip(levelFor(0.1));
    const chain = () => [slotted(convolutionReverb(WET), { response })];
    const reverb = bus({ id: nextId(), parent: master, features: [inserts({ chain })] });
    const wavOf = (channels) => encodeFloatWav({ sampleRate: RATE, channels });
    let down = true;
    const audio = rig({
      media(file) {
        if (file === source.file) return wavOf(levelFor(0.1));
        return down ? Promise.reject("404") : wavOf([Float32Array.of(0.5)]);
      },
    });
    audio.post(eventWith(source, { bus: reverb, loops: 0 }));
    const before = (await audio.step(30))[0].at(-1);
    down = false;
    const after = (await audio.step(4.5))[0].at(-1);
    expect([before, after, codesOf(audio)]).toEqual([
      0.5,
      expect.closeTo(0.25, 3),
      ["ERR_MEDIA_LOAD"],
    ]);
  });
});

test("a loop asks less and less often, reports once, and stops asking when it is stopped", async () => {
  let reads = 0;
  const audio = rig({ media: () => (reads++, Promise.reject("404")) });
  const loop = audio.post(eventWith(clip(levelFor(0.1)), { loops: 0 }));
  // At 0, 0.1, 0.3, 0.7, 1.5, 3.1, 6.3 and 10.3 s.
  await audio.step(12);
  loop.stop();
  await audio.step(5);
  expect([reads, codesOf(audio), audio.idle]).toEqual([8, ["ERR_MEDIA_LOAD"], true]);
});

test("unload does not wait for a file that is on its way, and frees it when it comes", async () => {
  const [media, arrive] = delayed(levelFor(0.1));
  const event = eventWith(media);
  const audio = rig();
  const loading = audio.load(event);
  audio.post(event);
  await audio.step(0.1);
  await unload(audio, event);
  arrive();
  await loading;
  expect(await memoryUsed(audio)).toBe(0);
  expect(framesAt(0.5, (await audio.finish())[0])).toBe(0.1 * RATE);
});

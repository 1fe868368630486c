import { at, setVolume } from "bankroll";
import { expect, test } from "vitest";
import { Limiter } from "../../../runtime-kernel/engine/limiter.ts";
import {
  clip,
  master,
  nextId,
  playing,
  RATE,
  limitedRig,
  sine,
  steady,
} from "../../support/rig.ts";
import { sound } from "bankroll/v2";

const peakOf = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const eventWith = (left, right = left) =>
  playing(sound({ id: nextId(), bus: master, source: clip([left, right]) }));

/** What is left once a tone is taken out, against the tone. `samples` holds whole cycles. */
function distortion(samples, hertz) {
  const angle = (frame) => (2 * Math.PI * hertz * frame) / RATE;
  const mean = (term) =>
    samples.reduce((sum, sample, frame) => sum + term(sample, frame), 0) / samples.length;
  const tone =
    2 * mean((x, n) => x * Math.sin(angle(n))) ** 2 +
    2 * mean((x, n) => x * Math.cos(angle(n))) ** 2;
  return Math.sqrt(Math.max(mean((x) => x * x) - tone, 0) / tone);
}

test("a mix that stays within full scale is neither changed nor delayed", async () => {
  const audio = limitedRig();
  const tone = sine(1000, 4800);
  audio.post(eventWith(tone));
  expect((await audio.step(0.1))[0]).toEqual(tone);
});

test.each([20, 50, 440, 5000, 15_001])(
  "a sine of %i Hz that is 12 dB over settles at full scale, below 1%% distortion",
  async (hertz) => {
    const audio = limitedRig();
    audio.post(eventWith(sine(hertz, 2 * RATE).map((sample) => 4 * sample)));
    const [left] = await audio.step(1.2);
    expect(peakOf(left)).toBeLessThanOrEqual(1);
    expect(peakOf(left.slice(-RATE))).toBeGreaterThan(0.99);
    expect(distortion(left.slice(-RATE), hertz)).toBeLessThan(0.001);
  },
);

test("it lowers both sides together, from the first sample over, and then lets go", async () => {
  const audio = limitedRig();
  const burst = eventWith(new Float32Array(100).fill(3.5), new Float32Array(100));
  await audio.load(burst);
  audio.post(playing(steady(0.5, 2 * RATE)));
  at(audio, 1000 / RATE, () => audio.post(burst));
  const [left, right] = await audio.step(1.9);
  expect(new Set(left.slice(0, 1000))).toEqual(new Set([0.5]));
  expect([left[1000], right[1000], left[2000]]).toEqual([1, 0.125, 0.125]);
  expect(left.at(-1)).toBe(0.5);
});

test("it comes after the game's master volume", async () => {
  const audio = limitedRig();
  setVolume(audio, 0.25);
  audio.post(playing(steady(2, RATE)));
  expect((await audio.step(0.1))[0].at(-1)).toBe(0.5);
});

test.each([1, Infinity])("under a ceiling of %d, what is not finite comes out as 0", (ceiling) => {
  const limiter = new Limiter(RATE);
  const samples = new Float32Array(128).fill(0.5);
  samples.set([NaN, Infinity, -Infinity], 1);
  limiter.setCeiling(ceiling);
  limiter.process([samples]);
  expect(Array.from(samples.subarray(0, 5))).toEqual([0.5, 0, 0, 0, 0.5]);
});

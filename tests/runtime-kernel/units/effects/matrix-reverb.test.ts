import { expect, test } from "vitest";
import { onBothLoops } from "../../../support/both-loops.ts";
import { correlation, decayTime, decibels, energy } from "../../../support/measure.ts";
import { largestError, peak } from "../../../support/measure.ts";
import { start } from "../../../support/plugin-player.ts";

const respond = (settings, frames, { sampleRate = 48000, channels = 1 } = {}) =>
  start(
    "matrixReverb",
    { wetLevel: 0, ...settings },
    { input: Array(channels).fill([1]), sampleRate },
  ).run(frames);

/** The network's impulse response, worked out a frame at a time from the lines' whole histories. */
function expectedResponse(lengths, { reverbTime, hfRatio }, sampleRate, frames) {
  const count = lengths.length;
  const gains = lengths.map((length) => 10 ** ((-3 * length) / (sampleRate * reverbTime)));
  const poles = gains.map((gain) => (Math.log(gain) / 4) * (1 - hfRatio ** 2));
  const zero = (hfRatio - 1) / (hfRatio + 1);
  const fed = lengths.map(() => []);
  let outs = lengths.map(() => 0);
  let [lastMix, lastToned, blocked] = [0, 0, 0];
  return Array.from({ length: frames }, (_, frame) => {
    outs = outs.map(
      (last, i) => poles[i] * last + (1 - poles[i]) * gains[i] * (fed[i][frame - lengths[i]] ?? 0),
    );
    const shared = (2 / count) * outs.reduce((sum, out) => sum + out);
    fed.forEach((line, i) => line.push((frame ? 0 : 1) + outs[(i + 1) % count] - shared));
    const mix = outs.reduce((sum, out, i) => sum + (i % 2 ? -out : out), 0);
    const toned = (mix - zero * lastMix) / (1 - zero);
    blocked = toned - lastToned + (1 - (2 * Math.PI * 10) / sampleRate) * blocked;
    [lastMix, lastToned] = [mix, toned];
    return blocked;
  });
}

onBothLoops(() => {
  test.each([
    [48000, { reverbTime: 4, hfRatio: 1 }, [653, 751, 853, 919, 1009, 1087, 1163, 1193]],
    [44100, { reverbTime: 2, hfRatio: 5.5, delayCount: 4 }, [601, 691, 773, 839]],
    [
      8000,
      { reverbTime: 0.3, hfRatio: 0.5, delayCount: 4, delays: [9, 1, 20, 31] },
      [73, 11, 163, 251],
    ],
  ])("at %i Hz, %j has the response of its prime lines", (sampleRate, settings, lengths) => {
    const expected = expectedResponse(lengths, settings, sampleRate, 8000);
    const [response] = respond(settings, 8000, { sampleRate });
    expect(largestError(response, (frame) => expected[frame])).toBeLessThan(1e-5);
  });

  test.each([4, 8, 12, 16])(
    "with %i lines it decays in its time, on two unlike sides",
    (delayCount) => {
      const [left, right] = respond({ reverbTime: 1, hfRatio: 1, delayCount }, 55_000, {
        channels: 2,
      });
      expect(Math.abs(decayTime(left, 48000, 100, 20000) - 1)).toBeLessThan(0.1);
      expect(Math.abs(decibels(energy(left) / energy(right)))).toBeLessThan(3);
      expect(Math.abs(correlation(left, right))).toBeLessThan(0.2);
    },
  );

  test("in stereo it is fed the sum of the sides", () => {
    const [mono] = respond({}, 3000);
    const [left] = start("matrixReverb", { wetLevel: 0 }, { input: [[0.25], [0.75]] }).run(3000);
    expect(largestError(left, (frame) => mono[frame])).toBeLessThan(1e-6);
  });

  test("a ratio that would be unstable is lowered", () => {
    const [response] = respond({ reverbTime: 0.1, hfRatio: 10 }, 48_000);
    expect(peak(response.subarray(24_000))).toBeLessThan(1e-6 * peak(response));
  });

  test("the pre-delay holds back the wet signal, and the tail is the reverb time", () => {
    const player = start("matrixReverb", { preDelay: 0.1, reverbTime: 2 }, { input: [[1]] });
    expect(player.run(9600)[0].findIndex(Boolean)).toBe(4800 + 653);
    expect(player.unit.tail()).toBe(96_000);
  });

  test("passes the dry signal at its level, side by side", () => {
    const settings = { dryLevel: -6, wetLevel: -96.3 };
    const [left, right] = start("matrixReverb", settings, { input: [[1], [0]] }).run(4800);
    expect(left[0]).toBeCloseTo(0.5012, 4);
    expect(peak(left.subarray(1)) + peak(right)).toBe(0);
  });
});

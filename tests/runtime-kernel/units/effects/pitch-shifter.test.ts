import { expect, test } from "vitest";
import { largestError, whiteNoise } from "../../../support/measure.ts";
import { start } from "../../../support/plugin-player.ts";

/** Two taps half a window apart, each under a triangular fade, worked out a frame at a time. */
function shiftedAt(input, frame, cents, window) {
  const travelled = ((frame + 1) * (1 - 2 ** (cents / 1200))) / window;
  return [0, 0.5].reduce((sum, first) => {
    const phase = first + travelled - Math.floor(first + travelled);
    const place = frame - phase * window;
    const [before, after] = [0, 1].map((step) => input[Math.floor(place) + step] ?? 0);
    const sample = before + (after - before) * (place - Math.floor(place));
    return sum + sample * (1 - Math.abs(2 * phase - 1));
  }, 0);
}

test.each([
  { sampleRate: 44100, delayTime: 50, window: 2208, pitch: -600 },
  { sampleRate: 44100, delayTime: 10, window: 444, pitch: 2400 },
  { sampleRate: 48000, delayTime: 400, window: 19_200, pitch: -2400 },
  { sampleRate: 96000, delayTime: 25, window: 2400, pitch: 30 },
])("shifts by $pitch cents in a window of $window frames at $sampleRate Hz", (given) => {
  const { sampleRate, window, ...settings } = given;
  const input = [whiteNoise(30_000, 1), whiteNoise(30_000, 2)];
  const output = start("pitchShifter", settings, { input, sampleRate }).run(30_000);
  for (const side of [0, 1]) {
    const expected = (frame) => shiftedAt(input[side], frame, settings.pitch, window);
    expect(largestError(output[side], expected)).toBeLessThan(1e-5);
  }
});

test("takes up a new delay time", () => {
  const player = start("pitchShifter", {}, { input: [new Float32Array(5001).fill(1, 5000)] });
  player.set({ delayTime: 20 });
  expect(player.run(7000)[0].findIndex(Boolean)).toBe(5000 + 480);
});

import { expect, test } from "vitest";
import { Convolver } from "../../../../runtime-kernel/units/dsp/convolver.ts";
import { CONVOLUTION_LOOPS } from "../../../../runtime-kernel/units/dsp/loops/convolution.ts";
import { Workspace } from "../../../../runtime-kernel/units/dsp/workspace.ts";
import { onBothLoops } from "../../../support/both-loops.ts";
import {
  correlation,
  decibels,
  energy,
  largestError,
  peak,
  sineWave,
  whiteNoise,
} from "../../../support/measure.ts";
import { FORMATS, start, unevenBlocks } from "../../../support/plugin-player.ts";

/** Noise of about unit energy. */
const room = (length, seed) => whiteNoise(length, seed).map((x) => x * Math.sqrt(3 / length));

function directAt(input, response, frame) {
  let sum = 0;
  for (
    let tap = Math.max(0, frame - input.length + 1);
    tap <= frame && tap < response.length;
    tap++
  ) {
    sum += response[tap] * input[frame - tap];
  }
  return sum;
}

function convolve(settings, input, channels, length, options = {}) {
  const response = { sampleRate: options.sampleRate ?? 48000, channels };
  return start("convolutionReverb", settings, { input, response, ...options }).run(length);
}

onBothLoops(() => {
  test.each(FORMATS)(
    "equals direct convolution at $sampleRate Hz, $channels channels",
    (format) => {
      const sides = [1, 2].slice(0, format.channels);
      const input = sides.map((seed) => whiteNoise(25_000, seed));
      const response = sides.map((seed) => room(21_001, seed + 2));
      const options = { sampleRate: format.sampleRate, blocks: unevenBlocks() };
      convolve({ mode: "filter" }, input, response, 47_000, options).forEach((output, side) => {
        const probes = output.filter((_, frame) => frame % 47 === 0);
        expect(
          largestError(probes, (i) => directAt(input[side], response[side], i * 47)),
        ).toBeLessThan(1e-5);
      });
    },
  );

  test.each([0, 1, 128, 129, 1024, 1025, 8192, 8193])(
    "gives back a response of %i frames",
    (length) => {
      const response = whiteNoise(length);
      const [output] = convolve({}, [[1]], [response], length + 9000);
      expect(largestError(output, (frame) => response[frame] ?? 0)).toBeLessThan(1e-5);
    },
  );

  test("applies its pre-delay and levels", () => {
    const settings = { preDelay: 10, dryLevel: -20, wetLevel: 6, frontLevel: -6 };
    const [output] = convolve(settings, [[1]], [Float32Array.of(0.5, 0.25)], 1000);
    expect(
      largestError(output, (frame) => ({ 0: 0.1, 480: 0.5, 481: 0.25 })[frame] ?? 0),
    ).toBeLessThan(1e-6);
  });

  test("spreads its input and its output", () => {
    const response = [room(4000, 1), room(4000, 2)];
    const fromLeft = (settings) => convolve(settings, [[1], [0]], response, 4000);
    expect(peak(fromLeft({ inputSpread: 180 })[1])).toBeLessThan(1e-9);
    expect(largestError(fromLeft({})[1], (i) => response[1][i] * Math.SQRT1_2)).toBeLessThan(1e-6);
    expect(correlation(...fromLeft({ outputSpread: 0 }))).toBeCloseTo(1, 5);
  });

  test("keeps the level of a stereo response on a mono voice", () => {
    const [output] = convolve({}, [[1]], [room(4000, 1), room(4000, 2)], 4000);
    expect(decibels(energy(output))).toBeCloseTo(0, 0);
  });

  test.each([
    [44100, 48000],
    [48000, 96000],
    [96000, 44100],
  ])("keeps the timing and gain of a %i Hz response at %i Hz", (responseRate, sampleRate) => {
    const samples = new Float32Array(responseRate / 4);
    samples[0] = 1;
    samples[responseRate / 5] = 0.5;
    const options = { sampleRate, response: { sampleRate: responseRate, channels: [samples] } };
    for (const hertz of [100, 12_000]) {
      const input = [sineWave(sampleRate / 2, hertz, sampleRate)];
      const [output] = start("convolutionReverb", {}, { ...options, input }).run(sampleRate / 2);
      const level = (from) =>
        Math.sqrt(
          (20 * energy(output.subarray(from * sampleRate, (from + 0.1) * sampleRate))) / sampleRate,
        );
      expect(level(0.099)).toBeCloseTo(1, 2);
      expect(level(0.202)).toBeCloseTo(1.5, 2);
    }
  });

  test("passes its input when it has no response", () => {
    const input = [whiteNoise(300)];
    expect(start("convolutionReverb", {}, { input }).run(300)).toEqual(input);
  });
});

test("spreads the work of a long response over every block, from the first", () => {
  const space = new Workspace({}, CONVOLUTION_LOOPS, 128 + Convolver.floatsFor(480_000));
  const sizeArguments = { forwardPass: 3, inversePass: 2, multiplyAdd: 3 };
  let [points, fetched, most] = [0, 0, 0];
  for (const [loop, size] of Object.entries(sizeArguments)) {
    space.loops[loop] = (...given) => (points += given[size]);
  }
  const convolver = new Convolver(space, { length: 480_000, fetch: () => (fetched += 32) });
  expect(fetched).toBe(128);
  const [block] = space.blocks(1);
  for (let count = 0; count < 4000; count++) {
    points = fetched = 0;
    convolver.process(block, 128);
    most = Math.max(most, points);
    expect(fetched).toBeLessThan(1024);
  }
  // A round of the longest partitions is 140 passes of 4096 points, and lasts 32 blocks.
  expect(most).toBeGreaterThan(4 * 4096);
  expect(most).toBeLessThan(12 * 4096);
});

import { describe, expect, test } from "vitest";
import { onBothLoops } from "../../../support/both-loops.ts";
import { largestError, peak, roughness, whiteNoise } from "../../../support/measure.ts";
import { cornersOf, fieldsOf, start, unevenBlocks } from "../../../support/plugin-player.ts";

const response = {
  sampleRate: 48000,
  channels: [1, 2].map((seed) => whiteNoise(2000, seed).map((x) => x / 30)),
};
const noise = (length, channels = 2) =>
  [1, 2].slice(0, channels).map((seed) => whiteNoise(length, seed));

/** Settings under which every part of the effect is heard. */
const BUSY = {
  matrixReverb: { dryLevel: -6, wetLevel: -12, reverbTime: 0.5, preDelay: 0.01 },
  roomVerb: { dryLevel: -12, toneOn: true, filter1Gain: 6, filter2Gain: -6, filter3Gain: 3 },
  convolutionReverb: { dryLevel: -12, preDelay: 5 },
  harmonizer: {
    voice1Pitch: 300,
    voice2On: true,
    voice2Pitch: -500,
    voice1FilterType: "peaking",
    voice2FilterType: "lowPass",
  },
  pitchShifter: { pitch: 500, dryLevel: -6, filterType: "peaking", filterGain: 6 },
  timeStretch: { stretch: 140, pitch: 200 },
};

function invariantsOf(name) {
  const busy = BUSY[name];

  test("gives the same samples for any block length", () => {
    const render = (blocks) =>
      start(name, busy, { input: noise(6000), response, blocks }).run(8000);
    const whole = render(() => 128);
    for (const blocks of [() => 1, unevenBlocks()]) {
      render(blocks).forEach((side, index) => {
        expect(largestError(side, (frame) => whole[index][frame])).toBeLessThan(1e-6);
      });
    }
  });

  test("changes every setting without a step, even far out of range", () => {
    const sampleRate = 16_000;
    const swell = (hertz) =>
      new Float32Array(12_000).map(
        (_, i) => Math.min(1, i / 1000) * Math.sin((2 * Math.PI * hertz * i) / sampleRate),
      );
    const input = [swell(50), swell(65)];
    for (const [key, field] of Object.entries(fieldsOf(name))) {
      if (Array.isArray(field.default)) continue;
      const player = start(name, busy, { input, response, sampleRate, keepAll: true });
      const output = new Float32Array(7500);
      output.set(player.run(2500)[0]);
      [1e6, -1e6].forEach((value, turn) => {
        // A tone four octaves up is rough in itself.
        player.set({ [key]: /pitch$/i.test(key) ? Math.sign(value) * 1200 : value });
        output.set(player.run(2500)[0], 2500 * (turn + 1));
      });
      expect(roughness(output.subarray(2000)), key).toBeLessThan(0.02);
    }
  });

  test("stays finite at the corners of its ranges, and ends when it says", () => {
    cornersOf(name, 14).forEach((corner, index) => {
      const sampleRate = [48000, 8000, 44100, 8000, 96000][index] ?? 8000;
      const input = noise(sampleRate / 4, 1 + (index % 2));
      const player = start(name, corner, { input, response, sampleRate });
      if (name === "timeStretch") {
        const [output] = player.run(sampleRate * 5);
        expect(peak(output)).toBeLessThan(200);
        return expect(output.length).toBeLessThanOrEqual(
          input[0].length * player.known.stretch + 1,
        );
      }
      const during = player.run(input[0].length)[0];
      const tail = player.unit.tail();
      const supplied = name === "convolutionReverb" ? 2000 / 48000 : 0;
      expect(tail / sampleRate).toBeLessThanOrEqual(player.known.seconds + supplied);
      const loudest = Math.max(1, peak(during), peak(player.run(tail)[0]));
      expect(loudest).toBeLessThan(1e6);
      // Wwise ends a reverb's tail at its time, whatever is left.
      if (name === "matrixReverb") return expect(tail).toBe(corner.reverbTime * sampleRate);
      if (name === "roomVerb")
        return expect(tail).toBe((corner.decayTime + corner.preDelay / 1000) * sampleRate);
      expect(peak(player.run(sampleRate / 4)[0]) / loudest).toBeLessThan(1e-4);
    });
  });
}

describe.each(["harmonizer", "pitchShifter", "timeStretch"])("%s", invariantsOf);

onBothLoops(() => {
  describe.each(["matrixReverb", "roomVerb", "convolutionReverb"])("%s", invariantsOf);

  test.each(["matrixReverb", "roomVerb"])("%s never decays into denormal numbers", (name) => {
    const settings = { reverbTime: 0.1, decayTime: 0.2, wetLevel: 0, reverbLevel: 0 };
    const [output] = start(name, settings, { input: [[1]], sampleRate: 8000 }).run(40_000);
    expect(output.some((x) => x !== 0 && Math.abs(x) < 1.2e-38)).toBe(false);
    expect(peak(output.subarray(30_000))).toBeLessThan(1e-15);
  });
});

import { describe, expect, test } from "vitest";
import { FORMATS, impulse, magnitudeAt, rig, toDecibels } from "../../../support/effect-rig.ts";

/** Each wave at 5%, 20%, 40%, 60% and 90% of its cycle. */
const PHASES = [0.05, 0.2, 0.4, 0.6, 0.9];
const WAVES = Object.entries({
  sine: [0.309, 0.9511, 0.5878, -0.5878, -0.5878],
  triangle: [0.2, 0.8, 0.4, -0.4, -0.4],
  square: [1, 1, 1, -1, -1],
  sawUp: [-0.9, -0.6, -0.2, 0.2, 0.8],
  sawDown: [0.9, 0.6, 0.2, -0.2, -0.8],
});

describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
  const { sampleRate } = format;
  const thirdCycleAt5Hz = PHASES.map((phase) => Math.round(((2 + phase) * sampleRate) / 5));

  test.each(WAVES)("Tremolo's gain follows a %s at its depth and rate", (waveform, values) => {
    const settings = { waveform, frequency: 5, depth: 60, outputGain: 20 };
    for (const gains of rig("tremolo", settings, format).run(sampleRate, () => 0.1)) {
      thirdCycleAt5Hz.forEach((frame, i) =>
        expect(gains[frame]).toBeCloseTo(0.7 + 0.3 * values[i], 3),
      );
    }
  });

  test.each(WAVES)("Flanger's delay follows a %s at its depth and rate", (waveform, values) => {
    // A delayed ramp of one a second lags by the delay.
    const settings = { waveform, frequency: 5, depth: 40, delay: 10, blend: 0 };
    const centre = sampleRate === 44100 ? 444 : sampleRate / 100;
    for (const ramp of rig("flanger", settings, format).run(
      sampleRate,
      (frame) => frame / sampleRate,
    )) {
      thirdCycleAt5Hz.forEach((frame, i) =>
        expect(frame - ramp[frame] * sampleRate).toBeCloseTo(
          centre - (centre - 4) * 0.4 * values[i],
          1,
        ),
      );
    }
  });

  test("a still Flanger has notches at odd multiples of half its delay's frequency", () => {
    const [response] = rig("flanger", { delay: 40, lfoOn: false }, format).run(4000, impulse);
    for (const hertz of [12.5, 37.5, 1012.5])
      expect(toDecibels(magnitudeAt(response, hertz, sampleRate))).toBeLessThan(-60);
    for (const hertz of [25, 1000])
      expect(magnitudeAt(response, hertz, sampleRate)).toBeCloseTo(2, 2);
  });

  test("blend, feed-forward, feedback and mix make the documented comb", () => {
    const settings = {
      delay: 40,
      depth: 0,
      blend: 0.5,
      feedForward: -0.75,
      feedback: 0.5,
      wetDryMix: 80,
    };
    const response = rig("flanger", settings, format).run(12_000, impulse).at(-1);
    [0.6, -0.4, -0.2, -0.1].forEach((gain, trip) =>
      expect(response[(trip * sampleRate) / 25]).toBeCloseTo(gain, 5),
    );
  });
});

test("Flanger reads on the straight line between two samples", () => {
  // The delay is 240 − 236 · 0.1 = 216.4 frames.
  const settings = { waveform: "square", depth: 10, blend: 0, phaseOffset: 90 };
  const [response] = rig("flanger", settings).run(300, impulse);
  expect([...response.subarray(215, 219)]).toEqual(
    [0, 0.6, 0.4, 0].map((x) => expect.closeTo(x, 5)),
  );
});

const tremoloGains = (settings) =>
  rig("tremolo", { frequency: 10, ...settings }, { channels: 2 }).run(48000, () => 1);

test.each([
  ["leftRight", 30, 120],
  ["circular", 30, 120],
  ["frontRear", 30, 30],
  ["random", 75, 75],
])("%s spread starts the channels at %d and %d degrees", (spreadMode, ...degrees) => {
  tremoloGains({ spreadMode, phaseOffset: 30, phaseSpread: 90 }).forEach((gains, channel) => {
    for (const frame of [0, 1000]) {
      const angle = 2 * Math.PI * (frame / 4800 + degrees[channel] / 360);
      expect(gains[frame]).toBeCloseTo(0.5 + 0.5 * Math.sin(angle), 5);
    }
  });
});

test("pulse width is the share of a square that is high", () => {
  const [gains] = tremoloGains({ waveform: "square", pulseWidth: 15 });
  expect(gains.filter((gain) => gain > 0.5).length / 48000).toBeCloseTo(0.15, 3);
});

test("full smoothing cuts a square at its own frequency, and leaves a sine alone", () => {
  const [gains] = tremoloGains({ waveform: "square", smoothing: 100 });
  const fundamental = magnitudeAt(gains.subarray(24000), 10, 48000) / 12000;
  expect(fundamental).toBeCloseTo((2 / Math.PI) * Math.SQRT1_2, 3);
  expect(tremoloGains({ smoothing: 100 })).toEqual(tremoloGains({}));
});

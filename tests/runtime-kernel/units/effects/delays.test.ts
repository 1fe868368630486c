import { describe, expect, test } from "vitest";
import {
  cookbook,
  FORMATS,
  impulse,
  magnitudeAt,
  peakOf,
  RATES,
  rig,
  toDecibels,
} from "../../../support/effect-rig.ts";

/** Every sample that is not zero, as [seconds to the nearest millisecond, value]. */
const echoes = (samples, sampleRate) =>
  [...samples.entries()]
    .filter(([, x]) => x !== 0)
    .map(([frame, x]) => [Number((frame / sampleRate).toFixed(3)), Number(x.toFixed(5))]);

test.each([
  [44100, 0.25, 11_028],
  [44100, 0.1, 4412],
  [48000, 0.35, 16_800],
  [22050, 0.5, 11_028],
])("at %i Hz a line of %f s is %i frames, a multiple of 4", (sampleRate, time, frames) => {
  const lastSound = (name, settings) =>
    rig(name, settings, { sampleRate }).run(20_000, impulse)[0].findLastIndex(Boolean);
  expect(lastSound("delay", { time, feedback: 0 })).toBe(frames);
  expect(lastSound("stereoDelay", { leftTime: time, rightTime: time })).toBe(frames);
});

test.each([
  [0, 1],
  [10, 3],
  [25, 4.983],
])("with %i%% feedback, Delay's tail is the %f trips that take it to −60 dB", (feedback, trips) => {
  expect(rig("delay", { time: 0.5, feedback }).effect.tail() / 24_000).toBeCloseTo(trips, 3);
});

describe.each(FORMATS)("Delay at $sampleRate Hz with $channels channels", (format) => {
  const { sampleRate } = format;
  const settings = { time: 0.1, feedback: 50, wetDryMix: 40, outputGain: -20 };

  test.each([
    [
      true,
      [
        [0, 0.06],
        [0.1, 0.04],
        [0.2, 0.02],
        [0.3, 0.01],
      ],
    ],
    [
      false,
      [
        [0, 0.06],
        [0.1, 0.04],
      ],
    ],
  ])("echoes, with feedback %s", (feedbackOn, expected) => {
    for (const samples of rig("delay", { ...settings, feedbackOn }, format).run(
      (0.34 * sampleRate) | 0,
      impulse,
    )) {
      expect(echoes(samples, sampleRate)).toEqual(expected);
    }
  });
});

describe.each(RATES)("Stereo Delay at %i Hz", (sampleRate) => {
  const times = { leftTime: 0.1, rightTime: 0.07 };
  const leftOnly = (frame, channel) => (channel === 0 ? impulse(frame) : 0);
  const play = (settings, channels = 2) =>
    rig("stereoDelay", { ...times, ...settings }, { sampleRate, channels, asCompiled: true })
      .run(Math.round(0.29 * sampleRate), leftOnly)
      .map((samples) => echoes(samples, sampleRate));

  test("feedback stays on its side", () => {
    expect(play({ feedbackOn: true, leftFeedback: -20, dryLevel: -40, wetLevel: 20 })).toEqual([
      [
        [0, 0.01],
        [0.1, 10],
        [0.2, 1],
      ],
      [],
    ]);
  });

  test("crossfeed bounces between the sides", () => {
    expect(
      play({ crossfeedOn: true, leftCrossfeed: -20, rightCrossfeed: -40, dryLevel: -96 }),
    ).toEqual([
      [
        [0.1, 1],
        [0.27, 0.001],
      ],
      [[0.17, 0.1]],
    ]);
  });

  test("each line takes the input chosen for it", () => {
    expect(play({ leftInput: "none", rightInput: "center" })).toEqual([[[0, 1]], [[0.07, 0.5]]]);
  });

  test("mono hears both lines", () => {
    expect(play({}, 1)).toEqual([
      [
        [0, 1],
        [0.07, 0.5],
        [0.1, 0.5],
      ],
    ]);
  });

  test("the filter shapes the wet signal", () => {
    const settings = {
      filterType: "peaking",
      filterFrequency: 900,
      filterGain: 8,
      filterQ: 2,
      dryLevel: -96,
    };
    const [wet] = rig("stereoDelay", settings, { sampleRate, channels: 2 }).run(
      sampleRate / 5,
      impulse,
    );
    for (const hertz of [200, 900, 1300]) {
      const expected = cookbook(
        { type: "peaking", frequency: 900, gain: 8, q: 2 },
        hertz,
        sampleRate,
      );
      expect(toDecibels(magnitudeAt(wet, hertz, sampleRate))).toBeCloseTo(expected, 2);
    }
  });

  test("a loop that would run away sustains instead", () => {
    const settings = {
      feedbackOn: true,
      crossfeedOn: true,
      leftFeedback: 0,
      rightFeedback: 0,
      leftCrossfeed: 0,
      rightCrossfeed: 0,
    };
    const { run, effect } = rig("stereoDelay", settings, { sampleRate, channels: 2 });
    expect(peakOf(run(2 * sampleRate, impulse)[0].subarray(1.5 * sampleRate))).toBeCloseTo(1, 5);
    expect(effect.tail()).toBe(Infinity);
  });
});

import { describe, expect, test } from "vitest";
import {
  band,
  cookbook,
  FORMATS,
  impulse,
  magnitudeAt,
  rig,
  toDecibels,
  tone,
} from "../../../support/effect-rig.ts";

const INPUTS = [-1, -0.4, -0.1, 0.1, 0.4, 1];

describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
  const { sampleRate } = format;

  test.each([
    [{ type: "none", drive: 100 }, INPUTS],
    [{ type: "clip" }, [-0.5, -0.4, -0.1, 0.1, 0.4, 0.5]],
    [{ type: "clip", drive: 25 }, [-0.5, -0.5, -0.3162, 0.3162, 0.5, 0.5]],
    [{ type: "overdrive" }, [-0.5, -0.4595, -0.13, 0.13, 0.4595, 0.5]],
    [{ type: "heavy" }, [-1, -0.9817, -0.6321, 0.6321, 0.9817, 1]],
    [{ type: "fuzz", tone: 10 }, [-0.122, -0.1174, -0.0682, 0.1, 0.4, 0.5]],
    [{ rectification: 25 }, [-0.5, -0.4, -0.1, 0.1, 0.4, 1]],
    [{ rectification: 50 }, [0, 0, 0, 0.1, 0.4, 1]],
    [{ rectification: 100 }, [1, 0.4, 0.1, 0.1, 0.4, 1]],
    [{ type: "clip", wetDryMix: 50, outputGain: 20 }, [-7.5, -4, -1, 1, 4, 7.5]],
  ])("the transfer curve of %o", (settings, outputs) => {
    const { run } = rig("guitarDistortion", { drive: 0, ...settings }, format);
    INPUTS.forEach((input, i) =>
      expect(run(64, () => input).at(-1)[63]).toBeCloseTo(outputs[i], 3),
    );
  });

  test.each(["overdrive", "heavy", "fuzz", "clip"])(
    "a moving signal meets the same %s curve",
    (type) => {
      const make = () => rig("guitarDistortion", { type, drive: 0 }, format);
      const [swept] = make().run(2100, (frame) => frame / 1000 - 1);
      for (const frame of [100, 550, 700, 900, 1100, 1300, 1450, 1900]) {
        const [held] = make().run(64, () => frame / 1000 - 1);
        expect(swept[frame + 16]).toBeCloseTo(held[63], 2);
      }
    },
  );

  test("one EQ comes before the shaper and the other after", () => {
    const boost = { type: "lowShelf", frequency: 1000, gain: 20 };
    const level = (name) =>
      rig("guitarDistortion", { type: "clip", drive: 0, ...band(name, boost) }, format).run(
        4000,
        () => 0.2,
      )[0][3999];
    expect(level("pre3")).toBeCloseTo(0.5, 4);
    expect(level("post1")).toBeCloseTo(2, 4);
  });

  test("its bands are the cookbook's", () => {
    const before = { type: "notch", frequency: 500, q: 3 };
    const after = { type: "peaking", frequency: 4000, gain: -40, q: 5 };
    const settings = { ...band("pre1", before), ...band("post2", after) };
    const [response] = rig("guitarDistortion", settings, { ...format, asCompiled: true }).run(
      8000,
      impulse,
    );
    for (const hertz of [100, 450, 4000, 12000]) {
      const expected = cookbook(before, hertz, sampleRate) + cookbook(after, hertz, sampleRate);
      expect(
        Math.abs(toDecibels(magnitudeAt(response, hertz, sampleRate)) - expected),
      ).toBeLessThan(0.1);
    }
  });

  test("dry and wet line up, so a half mix is flat", () => {
    const [response] = rig("guitarDistortion", { wetDryMix: 50 }, format).run(128, impulse);
    for (const hertz of [100, 1500, 7000, 16000]) {
      expect(Math.abs(toDecibels(magnitudeAt(response, hertz, sampleRate)))).toBeLessThan(0.1);
    }
  });
});

/** The power under 20 kHz that is at no harmonic of a −6 dB sine, in dB against all of the power, at 48 kHz. */
function aliasing(settings, hertz) {
  const samples = rig("guitarDistortion", settings)
    .run(9600, tone(hertz, 48000, 0.5))[0]
    .subarray(4800);
  const total = samples.reduce((sum, x) => sum + x * x, 0) / 4800;
  let excused = 0;
  for (let bin = 0; bin <= 24000; bin += 10) {
    if (bin < 20000 && bin % hertz !== 0) continue;
    excused += (bin % 24000 ? 2 : 1) * (magnitudeAt(samples, bin, 48000) / 4800) ** 2;
  }
  return 10 * Math.log10(1 - excused / total);
}

test.each([
  // Drive, the sine's frequency, and the most aliasing of any type.
  [50, 1010, -75],
  [50, 4990, -52],
  [100, 1010, -57],
  [100, 4990, -48],
])("aliasing at %d%% drive and %d Hz is under %d dB", (drive, hertz, limit) => {
  for (const type of ["overdrive", "heavy", "fuzz", "clip"]) {
    expect(aliasing({ type, drive }, hertz), type).toBeLessThan(limit);
  }
});

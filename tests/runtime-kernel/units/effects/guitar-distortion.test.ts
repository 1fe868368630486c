import { describe, expect, test } from "vitest";
import {
  band,
  cookbook,
  FORMATS,
  impulse,
  magnitudeAt,
  rig,
  toDecibels,
} from "../../../support/effect-rig.ts";

const INPUTS = [-1, -0.4, -0.1, 0.1, 0.4, 1];

/** Undoes the 40 Hz DC blocker that ends the effect, to show what went into it. */
function unblocked(samples, sampleRate) {
  const pole = 1 - (2 * Math.PI * 40) / sampleRate;
  let sum = 0;
  return samples.map((sample, i) => (sum += sample - pole * (samples[i - 1] ?? 0)));
}

describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
  const { sampleRate } = format;

  test.each([
    [{ type: "none", drive: 100 }, INPUTS],
    [{ type: "clip" }, [-0.5, -0.4, -0.1, 0.1, 0.4, 0.5]],
    [{ type: "clip", drive: 25 }, [-0.5, -0.5, -0.3162, 0.3162, 0.5, 0.5]],
    [{ type: "overdrive" }, [-0.5, -0.4595, -0.13, 0.13, 0.4595, 0.5]],
    [{ type: "heavy" }, [-1, -0.9817, -0.6321, 0.6321, 0.9817, 1]],
    [{ type: "fuzz", tone: 10 }, [-0.122, -0.1174, -0.0682, 0.1, 0.4, 0.5]],
    [{ type: "clip", rectification: 30 }, [-0.4, -0.4, -0.1, 0.1, 0.4, 0.5]],
    [{ rectification: 25 }, [-0.5, -0.4, -0.1, 0.1, 0.4, 1]],
    [{ rectification: 50 }, [0, 0, 0, 0.1, 0.4, 1]],
    [{ rectification: 100 }, [1, 0.4, 0.1, 0.1, 0.4, 1]],
    [{ type: "clip", wetDryMix: 50, outputGain: 20 }, [-7.5, -4, -1, 1, 4, 7.5]],
  ])("the transfer curve of %o", (settings, outputs) => {
    const { run } = rig("guitarDistortion", { drive: 0, ...settings }, format);
    const heard = unblocked(run(INPUTS.length, (frame) => INPUTS[frame]).at(-1), sampleRate);
    outputs.forEach((output, i) => expect(heard[i]).toBeCloseTo(output, 3));
  });

  test("one EQ comes before the shaper and the other after", () => {
    const boost = { type: "lowShelf", frequency: 1000, gain: 20 };
    const level = (name) =>
      unblocked(
        rig("guitarDistortion", { type: "clip", drive: 0, ...band(name, boost) }, format).run(
          4000,
          () => 0.2,
        )[0],
        sampleRate,
      )[3999];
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
        Math.abs(
          toDecibels(magnitudeAt(unblocked(response, sampleRate), hertz, sampleRate)) - expected,
        ),
      ).toBeLessThan(0.1);
    }
  });

  test("it has no latency, and blocks DC after the mix", () => {
    const [step] = rig("guitarDistortion", { wetDryMix: 50 }, format).run(1000, () => 1);
    for (const frame of [0, 1, 999]) {
      expect(step[frame]).toBeCloseTo((1 - (2 * Math.PI * 40) / sampleRate) ** frame, 5);
    }
  });
});

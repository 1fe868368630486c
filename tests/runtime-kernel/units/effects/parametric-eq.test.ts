import { describe, expect, test } from "vitest";
import { onBothLoops } from "../../../support/both-loops.ts";
import {
  band,
  cookbook,
  definitionOf,
  FORMATS,
  impulse,
  magnitudeAt,
  rig,
  toDecibels,
} from "../../../support/effect-rig.ts";

const PROBES = [30, 120, 700, 1100, 3000, 9000, 19000];

onBothLoops(() => {
  describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
    const { sampleRate } = format;

    function expectResponse(settings, expected) {
      const eq = rig("parametricEq", settings, { ...format, asCompiled: true });
      expect(eq.effect.tail()).toBe(0);
      for (const response of eq.run(sampleRate / 4, impulse)) {
        for (const hertz of PROBES.filter((probe) => expected(probe) > -80)) {
          const measured = toDecibels(magnitudeAt(response, hertz, sampleRate));
          expect(Math.abs(measured - expected(hertz)), `${hertz} Hz`).toBeLessThan(0.02);
        }
      }
    }

    test.each(definitionOf("parametricEq").fields.band1Type.choices)(
      "%s is the cookbook's",
      (type) => {
        for (const filter of [
          { type, frequency: 150, gain: -24, q: 0.3 },
          { type, frequency: 1000, gain: 9, q: 4 },
          { type, frequency: 15000, gain: 24, q: 1 },
        ]) {
          expectResponse(band("band1", filter), (hertz) => cookbook(filter, hertz, sampleRate));
        }
      },
    );

    test("bands and the output gain add in dB", () => {
      const low = { type: "highPass", frequency: 80 };
      const high = { type: "peaking", frequency: 2500, gain: -7, q: 2 };
      expectResponse(
        { ...band("band2", low), ...band("band8", high), outputGain: 5 },
        (hertz) => 5 + cookbook(low, hertz, sampleRate) + cookbook(high, hertz, sampleRate),
      );
    });

    test.each([24, 36, 48])("a roll-off of %i dB an octave is Butterworth's", (rollOff) => {
      const warp = (hertz) => Math.tan((Math.PI * hertz) / sampleRate);
      for (const [type, sign] of [
        ["lowPass", 1],
        ["highPass", -1],
      ]) {
        expectResponse(
          { ...band("band1", { type, frequency: 1000 }), band1RollOff: rollOff },
          (hertz) => -10 * Math.log10(1 + (warp(hertz) / warp(1000)) ** ((sign * rollOff) / 3)),
        );
      }
    });

    test("a flat band, of which only a driven switch is left, stays flat", () => {
      const eq = rig("parametricEq", { band1Type: undefined, band1Gain: undefined }, format);
      expect([...eq.run(3, impulse)[0]]).toEqual([1, 0, 0]);
    });

    test("Gain scales by its level, and its lowest level is silence", () => {
      for (const [gain, ratio] of [
        [-20, 0.1],
        [20, 10],
        [-96.3, 0],
      ]) {
        for (const samples of rig("gain", { gain }, format).run(3, () => 0.5)) {
          expect(samples[0]).toBeCloseTo(0.5 * ratio, 6);
        }
      }
    });
  });
});

import { describe, expect, test } from "vitest";
import { onBothLoops } from "../../../support/both-loops.ts";
import { FORMATS, rig, tone } from "../../../support/effect-rig.ts";

onBothLoops(() => {
  describe.each(FORMATS)("at $sampleRate Hz with $channels channels", (format) => {
    const { sampleRate } = format;

    function metered(settings) {
      const writes = [];
      const setParameter = (id, value, global) => writes.push({ id, value, global });
      const meter = rig(
        "meter",
        { parameter: 7, ...settings },
        { ...format, setParameter, downstreamVolume: () => -12 },
      );
      const after = (seconds, signal) => {
        meter.run(Math.round(seconds * sampleRate), signal);
        return writes.at(-1).value;
      };
      return { ...meter, writes, after };
    }
    const sine = tone(1000, sampleRate, 0.1);

    test("passes sound unchanged, and writes its parameter in its scope", () => {
      for (const scope of ["global", "emitter"]) {
        const { run, writes } = metered({ scope });
        expect(run(1000, sine).at(-1)).toEqual(
          Float32Array.from({ length: 1000 }, (_, i) => sine(i)),
        );
        expect(writes[0]).toMatchObject({ id: 7, global: scope === "global" });
      }
    });

    test.each([
      [{}, -20],
      [{ mode: "rms" }, -23.01],
      [{ applyDownstreamVolume: true }, -32],
      [{ max: -30 }, -30],
      [{ min: -10 }, -10],
    ])("with %o reads a sine of 0.1 as %d dB", (settings, level) => {
      expect(metered(settings).after(0.1, sine)).toBeCloseTo(level, 1);
    });

    test("moves 10 dB in its attack or release time, after its hold", () => {
      const { after } = metered({ attack: 0.2, release: 0.5, hold: 0.3 });
      expect(after(0.4, () => 1)).toBeCloseTo(-28, 3);
      expect(after(1, () => 1)).toBe(0);
      expect(after(0.3, () => 0)).toBe(0);
      expect(after(1, () => 0)).toBeCloseTo(-20, 3);
    });

    test("is back at its minimum when its tail ends, unless it holds for ever", () => {
      for (const [infiniteHold, level] of [
        [false, -48],
        [true, 0],
      ]) {
        const { after, effect } = metered({ hold: 0.2, infiniteHold });
        after(0.1051, () => 1);
        expect(after(effect.tail() / sampleRate, () => 0)).toBe(level);
      }
    });
  });
});

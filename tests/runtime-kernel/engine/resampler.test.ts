import { sound } from "bankroll/v2";
import { describe, expect, test } from "vitest";
import { Loops } from "../../../runtime-kernel/engine/index.ts";
import { clip, decibels, master, nextId, playing, RATE, rig, rms } from "../../support/rig.ts";
import { sine } from "../../support/rig.ts";

const MEDIA_RATE = 44_100;

describe.each(["plain", "SIMD"])("the %s loops", (kind) => {
  /** A tone that loops every tenth of a second, as played at a speed, over several of its seams. */
  async function played(hertz: number, speed: number) {
    const samples = sine(hertz, MEDIA_RATE / 10, MEDIA_RATE);
    const source = clip([samples, samples], { sampleRate: MEDIA_RATE });
    const audio = rig();
    if (kind === "plain") audio.engine.innerLoops = new Loops();
    const pitch = 1200 * Math.log2(speed);
    audio.post(playing(sound({ id: nextId(), bus: master, source, loops: 0, pitch })));
    return (await audio.step(0.25))[0];
  }
  /** In dB against a full-scale tone, once the silence before the sound is out of the kernel. */
  const levelOf = (samples: Float32Array) => decibels(rms(samples.subarray(100)) * Math.SQRT2);

  test.each([
    [1000, 1, -70],
    [5000, 1, -60],
    [10_000, 1, -60],
    [10_000, 0.5, -60],
    [10_000, 1.3, -55],
    [5000, 2, -60],
    [2500, 4, -60],
  ])("play %i Hz at %f times its speed within %i dB of that tone", async (hertz, speed, most) => {
    const output = await played(hertz, speed);
    const ideal = sine(hertz * speed, output.length);
    expect(levelOf(output.map((sample, frame) => sample - ideal[frame]))).toBeLessThan(most);
  });

  test("keep 15 kHz within a decibel", async () => {
    expect(Math.abs(levelOf(await played(15_000, 1)))).toBeLessThan(1);
  });

  test.each([1.7, 2, 2.5, 3.1, 4])(
    "let nothing fold back below 15 kHz at %f times",
    async (speed) => {
      const lowest = Math.ceil((RATE - 15_000) / speed / 10) * 10;
      for (let hertz = lowest; hertz < 22_000; hertz += 1730) {
        expect(levelOf(await played(hertz, speed)), `${hertz} Hz`).toBeLessThan(-60);
      }
    },
  );
});

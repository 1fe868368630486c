import { at, memoryUsed, pause, resume, seek } from "bankroll";
import { expect, test } from "vitest";
import { compiled } from "../support/compiled.ts";
import { follows } from "../support/mixing.ts";
import { samplesOf } from "../support/rig.ts";
import { largestDifference } from "../support/wav-file.ts";

/** Low, so that 11 s is soon rendered. */
const RATE = 8000;
const long = (step: number, settings = {}) => ({
  samples: samplesOf(11 * RATE + step, (frame) => (((frame * step) % 2001) - 1000) / 1024),
  sampleRate: RATE,
  file: `${step}.wav`,
  ...settings,
});
const playlist = (transition: string, children, settings = {}): any => ({
  kind: "randomSequence",
  order: "sequence",
  continuous: true,
  transition,
  children,
  ...settings,
});
const virtual = (onReturn: string) =>
  long(31, {
    virtual: { belowThreshold: "virtual", onReturn },
    rtpcs: [follows("level", "volume")],
  });

const spec = {
  settings: { volumeThreshold: -50 },
  events: {
    fromElapsed: virtual("fromElapsed"),
    fromStart: virtual("fromStart"),
    resume: virtual("resume"),
    chain: playlist("sampleAccurate", [long(31), long(17)], { pitch: 130 }),
    repeated: playlist("sampleAccurate", [long(31)], { loops: 3, pitch: 130 }),
    crossfaded: playlist("crossfadePower", [long(31), long(31)]),
    late: [
      { kind: "seek", target: "sought", position: 7 },
      { kind: "play", node: long(31, { name: "sought" }) },
    ],
  },
};
const streamed = await compiled(spec as any);
const whole = await compiled(spec as any, { convert: (audio) => audio.convert({}) });

/** Plays an event with only its start loaded, and expects the samples that whole files give. */
async function expectSame(name: string, seconds: number, script?: (audio, playing, title) => void) {
  const outputs: Float32Array[][] = [];
  for (const title of [streamed, whole]) {
    const audio = title.start({ sampleRate: RATE });
    if (title === whole) await audio.load(title.Events[name]);
    const playing = audio.post(title.Events[name]);
    script?.(audio, playing, title);
    outputs.push(await audio.step(seconds));
    expect([audio.idle, audio.diagnostics]).toEqual([true, []]);
    if (title === streamed) expect(await memoryUsed(audio)).toBe(0);
  }
  expect(streamed.reportOf(name).units).toContain("streamed");
  expect(Math.max(...outputs[0][0].subarray(0, 2001))).toBeGreaterThan(0.5);
  // Only a whole file's gains ramp in 32 bits, so the last bit can differ.
  expect(largestDifference(outputs[0], outputs[1])).toBeLessThan(1e-7);
}

test.each(["fromElapsed", "fromStart", "resume"])("a virtual stream returns by %s", (name) =>
  expectSame(name, 19, (audio, _, { Parameters }) => {
    at(audio, 2.5, () => audio.setParameter(Parameters.level, -100));
    at(audio, 7.5, () => audio.setParameter(Parameters.level, 0));
  }),
);

test("a stream that is sought while virtual returns there", () =>
  expectSame("resume", 8, (audio, playing, { Parameters }) => {
    at(audio, 1, () => audio.setParameter(Parameters.level, -100));
    at(audio, 2, () => seek(playing, 8));
    at(audio, 3, () => audio.setParameter(Parameters.level, 0));
  }));

test("a stream that is sought while paused resumes there", () =>
  expectSame("resume", 8, (audio, playing) => {
    at(audio, 1, () => pause(playing));
    at(audio, 2, () => seek(playing, 8));
    at(audio, 3, () => resume(playing));
  }));

test("Seek and Play in one event start a stream part-way", () => expectSame("late", 5));

test("two streams join with no gap", () => expectSame("chain", 21));

test("a stream follows itself with no gap", () => expectSame("repeated", 31));

test("a stream crossfades into itself", () => expectSame("crossfaded", 22));

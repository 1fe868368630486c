import { expect, onTestFinished } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { RATE, samplesOf } from "../../../support/rig.ts";

const ones = samplesOf(480, () => 1);

/** An endless stereo 1, so that the output reads as its gain. */
export const level = { samples: [ones, ones], format: "float32", loops: 0 } as const;

/** A volume curve whose gain equals its input, from 0 to `top`. */
export const gainOf = (input, top = 1) => ({
  property: "volume",
  ...input,
  points: [
    [0, -Infinity],
    [top, 0],
  ],
});

/** A volume curve whose decibels are minus the parameter. */
export const cutBy = (parameter) => ({
  property: "volume",
  parameter,
  scaling: "none",
  points: [
    [0, 0],
    [100, -100],
  ],
});

export async function started(spec) {
  const title = await compiled(spec);
  const audio = title.start();
  onTestFinished(() => expect(audio.diagnostics).toEqual([]));
  /** Renders on, and returns the left channel as a function of seconds from here. */
  const render = async (seconds) => {
    const [left] = await audio.step(seconds);
    return (time = seconds - 1 / RATE) => left[Math.round(time * RATE)];
  };
  return { ...title, audio, render };
}

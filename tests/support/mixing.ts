import { encodeFloatWav } from "bankroll/node";
import { expect } from "vitest";
import { readTitle } from "../../compiler/read/index.ts";
import { stageTitle } from "../../compiler/render/stage.ts";
import { applyOverrides, type OverrideOptions } from "../../compiler/overrides/index.ts";
import { writeTitle } from "./bank-writer/index.ts";
import { inputOf } from "./compiled.ts";
import { decibels, RATE, rig } from "./rig.ts";

/** Stereo audio that holds one level, so that the output reads as its gain. */
export function held(level: number, seconds = 1, right = level) {
  const side = (value) => new Float32Array(Math.round(seconds * RATE)).fill(value);
  return { samples: [side(level), side(right)], format: "float32" as const };
}

/** Only on the left, and only on the right, so that two sounds can be read apart. */
export const onLeft = (seconds = 1) => held(1, seconds, 0);
export const onRight = (seconds = 1) => held(0, seconds, 1);

export const gainOf = (level: number) => 10 ** (level / 20);

/** The level in dB of the sample at a time. */
export const levelAt = (samples: Float32Array, seconds: number) =>
  decibels(Math.abs(samples[Math.round(seconds * RATE)]));

/** An RTPC that adds its parameter's value, from -100 to 100, to a property. */
export const follows = (parameter: string, property) => ({
  parameter,
  property,
  scaling: "none" as const,
  points: [
    [-100, -100],
    [100, 100],
  ] as [number, number][],
});

/** Renders `seconds` on a new engine after `calls`, and expects no diagnostic. */
export async function heard(title, seconds: number, calls: string | ((audio) => unknown)) {
  const audio = title.start();
  if (typeof calls === "string") audio.post(title.Events[calls]);
  else calls(audio);
  await audio.flush();
  const output = await audio.step(seconds);
  expect(audio.diagnostics).toEqual([]);
  return output as Float32Array[];
}

/** As `compiled`, with impulses or plug-ins supplied. `modules` are the game's own, by specifier. */
export async function supplied(spec, options: OverrideOptions, modules = {}) {
  const { title } = await readTitle(inputOf(writeTitle(spec)));
  const { diagnostics } = await applyOverrides(title, options);
  const { program, exports } = await stageTitle(title, {}, modules);
  return {
    ...(exports as typeof exports & Record<string, any>),
    program,
    diagnostics: [...diagnostics, ...program.diagnostics],
    start: () => rig({ media: (file) => program.mediaFiles.get(file)! }),
  };
}

export const wavOf = (...samples: number[]) =>
  encodeFloatWav({ sampleRate: RATE, channels: [Float32Array.from(samples)] });

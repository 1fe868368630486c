import { at } from "bankroll";
import { expect } from "vitest";
import { compiled } from "../../../support/compiled.ts";
import { RATE, runs, samplesOf } from "../../../support/rig.ts";

/** A stereo sound that holds one level, so that the output shows what is playing. */
export function level(value: number, frames: number, settings = {}): any {
  const samples = samplesOf(frames, () => value);
  return { samples: [samples, samples], format: "float32", ...settings };
}

export const list = (children, settings = {}): any => ({
  kind: "randomSequence",
  order: "sequence",
  children,
  ...settings,
});

export const continuous = (children, settings = {}) =>
  list(children, { continuous: true, ...settings });

/** Makes calls at exact frames. An event's name stands for posting it. */
export type Script = Record<number, string | ((audio: any, title: any) => void)>;

/** Renders the left channel, with all media loaded, and expects no diagnostics. */
export async function render(spec, frames: number, script: Script = { 0: "play" }, options = {}) {
  const title = await compiled(spec);
  const audio = title.start(options);
  await audio.load(...(Object.values(title.Events) as any[]));
  for (const [frame, step] of Object.entries(script)) {
    at(audio, +frame / RATE, () =>
      typeof step === "string" ? audio.post(title.Events[step]) : step(audio, title),
    );
  }
  const [left] = await audio.step(frames / RATE);
  expect(audio.diagnostics).toEqual([]);
  expect(title.program.events.filter(({ support }) => support !== "full")).toEqual([]);
  return { left, heard: runs(left), audio, title };
}

export const renderNode = (play, frames: number, script?: Script, events = {}) =>
  render({ events: { play, ...events } }, frames, script);

export const largestDifference = (a: Float32Array, b: Float32Array) =>
  a.reduce((largest, sample, frame) => Math.max(largest, Math.abs(sample - b[frame])), 0);

/** Runs as text, such as "0.1x100 0x50". */
export const text = ({ heard }) => heard.map((run) => run.join("x")).join(" ");

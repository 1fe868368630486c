import { at } from "bankroll";
import { expect } from "vitest";
import { compiled } from "./compiled.ts";
import { RATE, samplesOf } from "./rig.ts";

/** The spec of a stereo sound, so that the output reads as its samples. */
export function stereo(name: string, samples: Float32Array, settings = {}) {
  return { name, samples: [samples, samples], format: "float32" as const, ...settings };
}

export const level = (name: string, value: number, frames: number, settings = {}) =>
  stereo(
    name,
    samplesOf(frames, () => value),
    settings,
  );

/** Each sample is its frame over 65,536, so that the output says where playback is. */
export const counter = (name: string, frames: number, settings = {}) =>
  stereo(
    name,
    samplesOf(frames, (frame) => frame / 65_536),
    settings,
  );

export const countsAt = (samples: Float32Array, ...frames: number[]) =>
  frames.map((frame) => Math.round(samples[frame] * 65_536));

export const levelsAt = (samples: Float32Array, ...frames: number[]) =>
  frames.map((frame) => Math.round(samples[frame] * 1e4) / 1e4 + 0);

/** Compiles a title, and gives each test a new engine with two emitters and calls timed in frames. */
export async function timeline(spec: Parameters<typeof compiled>[0]) {
  const title = await compiled(spec);
  const start = () => {
    const audio = title.start();
    const [one, two] = [audio.emitter(), audio.emitter()];
    const on = <Result>(frame: number, calls: () => Result) => at(audio, frame / RATE, calls);
    const post = (frame: number, name: string, poster: Pick<typeof one, "post"> = one) =>
      on(frame, () => poster.post(title.Events[name]));
    const render = async (frames: number, codes: string[] = []) => {
      await audio.flush();
      const [left] = await audio.step(frames / RATE);
      expect(audio.diagnostics.map(({ code }) => code)).toEqual(codes);
      return left;
    };
    return { audio, one, two, on, post, render };
  };
  return { title, start };
}

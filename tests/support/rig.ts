import { setLimiter, type AudioDiagnostic } from "bankroll";
import { createHeadlessAudio, encodeFloatWav, type HeadlessOptions } from "bankroll/node";
import { bus, event, media, play, sound } from "bankroll/v2";

export const RATE = 48_000;

const files = new Map<string, Uint8Array>();
let lastId = 1_000_000;

export const nextId = () => ++lastId;

export const master = bus({ id: 1 });

/** Media made from samples: one array is mono, two are stereo. */
export function clip(channels: Float32Array[], settings = {}) {
  const file = `${nextId()}.wav`;
  const shape = {
    sampleRate: RATE,
    channels: channels.length,
    frames: channels[0].length,
    ...settings,
  };
  files.set(file, encodeFloatWav({ sampleRate: shape.sampleRate, channels }));
  return media({ file, ...shape });
}

export const samplesOf = (frames: number, at: (frame: number) => number) =>
  Float32Array.from({ length: frames }, (_, frame) => at(frame));

export const sine = (hertz: number, frames: number, rate = RATE) =>
  samplesOf(frames, (frame) => Math.sin((2 * Math.PI * hertz * frame) / rate));

/** A stereo sound that holds one level, so that the output reads as its gain. */
export function steady(level: number, frames: number, settings = {}) {
  const samples = samplesOf(frames, () => level);
  return sound({ id: nextId(), bus: master, source: clip([samples, samples]), ...settings });
}

export const eventOf = (...actions) => event({ id: nextId(), name: "test", actions });

export const playing = (node, settings = {}) => eventOf(play({ node, ...settings }));

/** A headless engine that plays `clip`s, with the diagnostics that it has raised. */
export function limitedRig(options: Partial<HeadlessOptions> = {}) {
  const diagnostics: AudioDiagnostic[] = [];
  const audio = createHeadlessAudio({
    media: (file) => files.get(file) ?? Promise.reject(new Error("no such file")),
    onDiagnostic: (diagnostic) => diagnostics.push(diagnostic),
    ...options,
  });
  return Object.assign(audio, { diagnostics });
}

/** The same with its limiter off, so that levels can be summed past full scale. */
export function rig(options: Partial<HeadlessOptions> = {}) {
  const audio = limitedRig(options);
  setLimiter(audio, false);
  return audio;
}

export const decibels = (gain: number) => 20 * Math.log10(gain);

export const rms = (samples: Float32Array) =>
  Math.sqrt(samples.reduce((total, sample) => total + sample * sample, 0) / samples.length);

/** The runs of equal samples, as [level to four places, frames]. */
export function runs(samples: Float32Array) {
  const found: [number, number][] = [];
  for (const sample of samples) {
    const level = Math.round(sample * 1e4) / 1e4 + 0;
    if (found.at(-1)?.[0] === level) found.at(-1)![1]++;
    else found.push([level, 1]);
  }
  return found;
}

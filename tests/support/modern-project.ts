// Wwise projects that play tones, for what Wwise 2025.1 added.
import { encodeFloatWav } from "bankroll/node";
import { inputOf, staged } from "./compiled.ts";
import { decibels, RATE, sine } from "./rig.ts";
import { event, sound, source, writeProject } from "./wwise-project.ts";

/** Each is a second long, in stereo, with peaks at -12 dB. */
const TONES = [100, 500, 2500, 16_000];
export const TONE_LEVEL = -12;

export const toneFiles = Object.fromEntries(
  TONES.map((hertz) => {
    const side = sine(hertz, RATE).map((sample) => sample * 10 ** (TONE_LEVEL / 20));
    const bytes = encodeFloatWav({ sampleRate: RATE, channels: [side, side] });
    return [`${hertz}.wav`, bytes];
  }),
);
const files = Object.fromEntries(
  Object.entries(toneFiles).map(([name, bytes]) => [`Originals/SFX/${name}`, bytes]),
);

/** A sound, and an event of the same name that plays it. */
export const toneEvent = (name: string, hertz: number, spec = {}) =>
  sound(`${name} sound`, { children: [source(`${name} source`, `${hertz}.wav`)], ...spec }) +
  event(name, `${name} sound`);

export const stagedProject = (objects: string[], settings: any = {}) =>
  staged(
    inputOf(writeProject(objects, { ...settings, files: { ...files, ...settings.files } })),
    {},
    { platform: "Mac" },
  );

/** How far one tone is from its own level, in dB, over a tenth of a second. */
export function changeOf(samples: Float32Array, hertz: number, from = 0.5) {
  const part = samples.subarray(from * RATE, from * RATE + RATE / 10);
  const sumWith = (wave) =>
    part.reduce((sum, sample, at) => sum + sample * wave((2 * Math.PI * hertz * at) / RATE), 0);
  return (
    decibels((2 * Math.hypot(sumWith(Math.sin), sumWith(Math.cos))) / part.length) - TONE_LEVEL
  );
}

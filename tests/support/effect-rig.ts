import { describePlugin, pluginDefinitions } from "../../compiler/effects/index.ts";
import * as compressor from "../../runtime-kernel/units/effects/compressor.ts";
import * as delay from "../../runtime-kernel/units/effects/delay.ts";
import * as expander from "../../runtime-kernel/units/effects/expander.ts";
import * as flanger from "../../runtime-kernel/units/effects/flanger.ts";
import * as gain from "../../runtime-kernel/units/effects/gain.ts";
import * as guitarDistortion from "../../runtime-kernel/units/effects/guitar-distortion.ts";
import * as masteringSuite from "../../runtime-kernel/units/effects/mastering-suite.ts";
import * as meter from "../../runtime-kernel/units/effects/meter.ts";
import * as parametricEq from "../../runtime-kernel/units/effects/parametric-eq.ts";
import * as peakLimiter from "../../runtime-kernel/units/effects/peak-limiter.ts";
import * as stereoDelay from "../../runtime-kernel/units/effects/stereo-delay.ts";
import * as tremolo from "../../runtime-kernel/units/effects/tremolo.ts";
import { loopsInUse } from "./both-loops.ts";

const UNITS = {
  compressor,
  delay,
  expander,
  flanger,
  gain,
  guitarDistortion,
  masteringSuite,
  meter,
  parametricEq,
  peakLimiter,
  stereoDelay,
  tremolo,
};

export const RATES = [44100, 48000, 96000];
/** Every rate, in mono and in stereo. */
export const FORMATS = RATES.flatMap((sampleRate) =>
  [1, 2].map((channels) => ({ sampleRate, channels })),
);

export const definitionOf = (name) => pluginDefinitions.find((each) => each.name === name);

/** The effects that `rig` can make. */
export const riggedEffects = Object.keys(UNITS).map(definitionOf);

export function defaultsOf(name) {
  return Object.fromEntries(
    Object.entries(definitionOf(name).fields).map(([key, field]) => [key, field.default]),
  );
}

/** An effect made from its defaults and `changes`, with what the compiler says of it. */
export function rig(name, changes = {}, overrides = {}) {
  const settings = { ...defaultsOf(name), ...changes };
  const context = {
    sampleRate: 48000,
    channels: 1,
    random: () => 0.5,
    setParameter() {},
    downstreamVolume: () => 0,
    ...loopsInUse(),
    ...overrides,
  };
  const known = describePlugin(definitionOf(name), settings, { rtpcs: [], states: [] });
  const effect = UNITS[name].createEffect(
    context,
    overrides.asCompiled ? known.settings : settings,
  );
  const scratch = Array.from({ length: context.channels }, () => new Float32Array(128));
  let frame = 0;
  return {
    effect,
    known,
    set: (more) => effect.update({ ...Object.assign(settings, more) }),
    /** Feeds it `signal(frame, channel)`; the frame count runs on from call to call. */
    run(length, signal, blockLength = () => 128) {
      const output = scratch.map(() => new Float32Array(length));
      for (let done = 0; done < length;) {
        const count = Math.min(blockLength(), length - done);
        scratch.forEach((samples, channel) => {
          for (let i = 0; i < count; i++) samples[i] = signal(frame + i, channel);
        });
        effect.process(scratch, count);
        scratch.forEach((samples, channel) =>
          output[channel].set(samples.subarray(0, count), done),
        );
        done += count;
        frame += count;
      }
      return output;
    },
  };
}

export const impulse = (frame) => (frame === 0 ? 1 : 0);
export const toDecibels = (ratio) => 20 * Math.log10(Math.abs(ratio));
export const fromDecibels = (decibels) => 10 ** (decibels / 20);
export const peakOf = (samples) => samples.reduce((peak, x) => Math.max(peak, Math.abs(x)), 0);
export const tone =
  (hertz, sampleRate, size = 1) =>
  (frame) =>
    size * Math.sin((2 * Math.PI * hertz * frame) / sampleRate);

/** The size of the Fourier transform at one frequency: of an impulse response, its gain there. */
export function magnitudeAt(samples, hertz, sampleRate) {
  const step = (2 * Math.PI * hertz) / sampleRate;
  let [real, imaginary] = [0, 0];
  for (let i = 0; i < samples.length; i++) {
    real += samples[i] * Math.cos(step * i);
    imaginary += samples[i] * Math.sin(step * i);
  }
  return Math.hypot(real, imaginary);
}

/** The Audio EQ Cookbook's analogue prototypes, in dB, through the bilinear transform. */
export function cookbook({ type, frequency, gain = 0, q = 1 }, hertz, sampleRate) {
  const w = Math.tan((Math.PI * hertz) / sampleRate) / Math.tan((Math.PI * frequency) / sampleRate);
  const A = 10 ** (gain / 40);
  const shelf = Math.sqrt(2 * A);
  const size = (s2, s1, s0) => Math.hypot(s0 - s2 * w * w, s1 * w);
  const responses = {
    lowPass: 1 / size(1, Math.SQRT2, 1),
    highPass: (w * w) / size(1, Math.SQRT2, 1),
    resonantLowPass: 1 / size(1, 1 / q, 1),
    resonantHighPass: (w * w) / size(1, 1 / q, 1),
    bandPass: w / q / size(1, 1 / q, 1),
    notch: size(1, 0, 1) / size(1, 1 / q, 1),
    peaking: size(1, A / q, 1) / size(1, 1 / (A * q), 1),
    lowShelf: (A * size(1, shelf, A)) / size(A, shelf, 1),
    highShelf: (A * size(A, shelf, 1)) / size(1, shelf, A),
  };
  return toDecibels(responses[type]);
}

export const band = (name, { type, frequency, gain = 0, q = 1 }) => ({
  [`${name}On`]: true,
  [`${name}Type`]: type,
  [`${name}Frequency`]: frequency,
  [`${name}Gain`]: gain,
  [`${name}Q`]: q,
});

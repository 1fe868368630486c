import { describePlugin } from "../../compiler/effects/index.ts";
import * as wind from "../../runtime-kernel/units/sources/wind.ts";
import * as woosh from "../../runtime-kernel/units/sources/woosh.ts";
import { defaultsOf, definitionOf } from "./effect-rig.ts";
import { decibels, energy, seeded, spectrum } from "./measure.ts";

export const RATE = 48_000;

export const drawn = (...points) =>
  points.map(([time, value, interpolation]) => ({ time, value, interpolation }));

/** Plays Wind or Woosh to its end, or for `seconds`. `during` is called before each block. */
export function playAir(name, changes, options = {}) {
  const { sampleRate = RATE, seed = 1, loops = 1, speed = 1, seconds = 30 } = options;
  const all = { ...defaultsOf(name), ...changes };
  const known = describePlugin(definitionOf(name), all, { rtpcs: [], states: [] });
  const context = { sampleRate, channels: 1, random: seeded(seed) };
  const source = { wind, woosh }[name].createSource(context, known.settings, loops);
  const set = (more) => source.update({ ...known.settings, ...more });
  const block = Array.from({ length: source.channels }, () => new Float32Array(128));
  // Twice its bound, so that one that overruns is seen to.
  const most = sampleRate * Math.min(seconds, 2 * known.seconds * (loops || 4));
  const output = block.map(() => new Float32Array(most + 128));
  let done = 0;
  for (let ended = false; !ended && done < most;) {
    options.during?.(done / sampleRate, { source, set, known });
    const wanted = options.blocks?.() ?? 128;
    const made = source.read(block, wanted, speed);
    block.forEach((samples, side) => output[side].set(samples.subarray(0, made), done));
    done += made;
    ended = made < wanted;
  }
  return output.map((samples) => samples.subarray(0, done));
}

export const between = (samples, from, to) => samples.subarray(from * RATE, to * RATE);
export const levelOf = (samples) => decibels(energy(samples) / samples.length);

/** The frequencies under which these shares of the power lie. */
export function quantiles(samples, shares, sampleRate = RATE) {
  const power = spectrum(samples);
  let sum = 0;
  const sums = power.map((each) => (sum += each));
  const binOf = (share) => sums.findIndex((each) => each >= share * sum);
  return shares.map((share) => (binOf(share) * sampleRate) / (2 * power.length));
}

export const centreOf = (samples, sampleRate = RATE) => quantiles(samples, [0.5], sampleRate)[0];

/** Half of a resonance's power lies between its half-power points. */
export function qOf(samples) {
  const [low, centre, high] = quantiles(samples, [0.25, 0.5, 0.75]);
  return centre / (high - low);
}

export const near = (value, slack) => ({
  asymmetricMatch: (actual) => Math.abs(actual - value) <= slack,
  toAsymmetricMatcher: () => `${value} ± ${slack}`,
});

import type { PluginContext } from "../../engine/plugin.ts";
import type { MasteringSuiteSettings } from "../../link/effects/mastering-suite.ts";
import { followRate } from "../dsp/follower.ts";
import { BLOCK } from "../dsp/mix.ts";
import { choose, clamp, flush, isOn, levelToGain } from "../dsp/numbers.ts";
import type { Stage } from "./stage.ts";

/** The advanced limiter's latency. */
export const LOOK_AHEAD_SECONDS = 128 / 48000;

const MODES = ["soft", "hard", "advanced"] as const;

/** Turns the cut that each frame needs, as 1 less its gain, into the one that it gets. */
type Law = (cuts: Float64Array, frames: number) => void;

/** Peaks pass while the cut comes in. */
function softLaw(attack: number, release: number): Law {
  const state = { held: 0, cut: 0 };
  return (cuts, frames) => {
    let { held, cut } = state;
    for (let i = 0; i < frames; i++) {
      held = Math.max(cuts[i], held - held * release);
      cuts[i] = cut = held > cut ? cut + (held - cut) * attack : held;
    }
    state.held = flush(held);
    state.cut = flush(cut);
  };
}

/** A cut is held for the delay and averaged over it, so it is whole when its peak comes out. */
function advancedLaw(delay: number, release: number): Law {
  const length = delay + 1;
  const needs = new Float64Array(length);
  const helds = new Float64Array(length);
  /** The greatest of `needs` from each place on, as they were when the ring last turned. */
  const olderPeaks = new Float64Array(length + 1);
  const state = { position: 0, newerPeak: 0, held: 0, sum: 0 };
  return (cuts, frames) => {
    let { position, newerPeak, held, sum } = state;
    for (let i = 0; i < frames; i++) {
      newerPeak = Math.max(newerPeak, (needs[position] = cuts[i]));
      held = Math.max(newerPeak, olderPeaks[position + 1], held - held * release);
      sum += held - helds[position];
      helds[position] = held;
      cuts[i] = sum / length;
      if (++position < length) continue;
      position = newerPeak = sum = 0;
      for (let at = length - 1; at >= 0; at--) {
        olderPeaks[at] = Math.max(olderPeaks[at + 1], needs[at]);
        sum += helds[at];
      }
    }
    state.position = position;
    state.newerPeak = newerPeak;
    state.held = flush(held);
    state.sum = sum;
  };
}

function delayLine(channels: number, length: number): Stage {
  const lines = Array.from({ length: channels }, () => new Float32Array(length));
  let position = 0;
  return (buffers, frames) => {
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const line = lines[channel];
      for (let i = 0, at = position; i < frames; i++) {
        const delayed = line[at];
        line[at] = samples[i];
        samples[i] = delayed;
        if (++at === length) at = 0;
      }
    }
    position = (position + frames) % length;
  };
}

function clipper(ceiling: number): Stage {
  return (buffers, frames) => {
    for (let channel = 0; channel < buffers.length; channel++) {
      const samples = buffers[channel];
      for (let i = 0; i < frames; i++) {
        if (Math.abs(samples[i]) > ceiling) samples[i] = samples[i] > 0 ? ceiling : -ceiling;
      }
    }
  };
}

export function limiter(
  { sampleRate, channels }: PluginContext,
  settings: MasteringSuiteSettings,
): Stage[] {
  const { limiterThreshold = 0, limiterAttack = 0, limiterRelease = 0, limiterGain = 0 } = settings;
  const mode = choose(settings.limiterMode ?? "soft", MODES);
  const threshold = levelToGain(limiterThreshold, -30, 0);
  if (mode === "hard") return [clipper(threshold)];

  const attack = followRate(clamp(limiterAttack, 0, 2.6) / 1000, sampleRate);
  const release = followRate(clamp(limiterRelease, 0, 5), sampleRate);
  const latency = Math.round(LOOK_AHEAD_SECONDS * sampleRate);
  const delay = mode === "advanced" ? delayLine(channels, latency) : undefined;
  const output = delay ? levelToGain(limiterGain, 0, 30) : 1;
  const isLinked = isOn(settings.limiterLink);
  const laws = Array.from({ length: isLinked ? 1 : channels }, () =>
    delay ? advancedLaw(latency, release) : softLaw(attack, release),
  );
  const cutsByLaw = laws.map(() => new Float64Array(BLOCK));

  const limit: Stage = (buffers, frames) => {
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const cuts = cutsByLaw[isLinked ? 0 : channel];
      if (channel < laws.length) cuts.fill(0);
      for (let i = 0; i < frames; i++) {
        const size = Math.abs(samples[i]);
        if (size > threshold) cuts[i] = Math.max(cuts[i], 1 - threshold / size);
      }
    }
    for (let index = 0; index < laws.length; index++) laws[index](cutsByLaw[index], frames);
    delay?.(buffers, frames);
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      const cuts = cutsByLaw[isLinked ? 0 : channel];
      for (let i = 0; i < frames; i++) samples[i] *= (1 - cuts[i]) * output;
    }
  };
  // What a soft limiter's attack lets past full scale is cut off there.
  return delay ? [limit] : [limit, clipper(1)];
}

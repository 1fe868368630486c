import { decibelsToGain, Voice, type Holder, type Live, type Subject } from "../../engine/index.ts";
import type { RtpcSettings } from "../../link/syncs/rtpc.ts";
import { accumulate } from "../modifiers/accumulate.ts";
import { curveAt } from "../modifiers/curve.ts";
import type { Run } from "./run.ts";
import { join } from "./scopes.ts";

type Modulation = Live<RtpcSettings>;

function createApplied(): WeakMap<Voice, Set<Modulation>> {
  return new WeakMap();
}

/** Scales each sample on its way to the voice's outputs. */
function modulateSamples(voice: Voice, modulation: Modulation, run: Run): void {
  const { engine, outlet } = voice;
  const mix = outlet.mix.bind(outlet);
  // Unscaled, a curve in decibels is nearly the gain already, which saves two logarithms a sample.
  const unscaled = modulation.scaling === "decibels" && { points: modulation.points };
  const gainAt = (x: number): number => {
    if (!unscaled) return decibelsToGain(curveAt(modulation, x));
    const y = curveAt(unscaled, x);
    return y > 0 ? 1 / Math.max(1 - y, 1e-10) : Math.max(1 + y, 0);
  };
  outlet.mix = (input, channels, frames, offset) => {
    const { elapsed } = run;
    let last = NaN;
    let gain = 1;
    for (let frame = 0; frame < frames; frame++) {
      const x = run.at(elapsed + frame / engine.sampleRate);
      if (x !== last) gain = gainAt((last = x));
      for (let channel = 0; channel < channels; channel++) input[channel][frame] *= gain;
    }
    mix(input, channels, frames, offset);
  };
}

/** A voice's volume follows a modulator sample by sample, and any other property block by block. */
export function modify(
  modulation: Modulation,
  value: number,
  subject: Subject,
  holder: Holder,
): number {
  const { accumulation, input, property } = modulation;
  const run = join(input, subject, holder);
  if (property !== "volume" || accumulation || !(subject instanceof Voice)) {
    return accumulate(accumulation, value, curveAt(modulation, run.at(run.elapsed)));
  }
  const applied = subject.engine.use(createApplied);
  if (!applied.has(subject)) applied.set(subject, new Set());
  if (!applied.get(subject)!.has(modulation)) {
    applied.get(subject)!.add(modulation);
    modulateSamples(subject, modulation, run);
  }
  return value;
}

import { decibelsToGain, Voice, type Holder, type Live, type Subject } from "../../engine/index.ts";
import type { RtpcSettings } from "../../link/syncs/rtpc.ts";
import { accumulate } from "../modifiers/accumulate.ts";
import { curveAt } from "../modifiers/curve.ts";
import { createDips } from "./dips.ts";
import type { Run } from "./run.ts";
import { join } from "./scopes.ts";

type Modulation = Live<RtpcSettings>;

/** A modulator's level is its highest over this many frames: one of Wwise's control frames. */
const LEVEL_FRAMES = 512;
const LEVEL_PROBES = 8;

function createApplied(): WeakMap<Voice, Map<Modulation, Run>> {
  return new WeakMap();
}

/** In dB. */
function levelOf(modulation: Modulation, run: Run): number {
  const { elapsed, engine, period } = run;
  const step = Math.min(LEVEL_FRAMES / engine.sampleRate, period) / LEVEL_PROBES;
  let level = -Infinity;
  for (let probe = run.moving ? LEVEL_PROBES : 0; probe >= 0; probe--) {
    level = Math.max(level, curveAt(modulation, run.at(elapsed + probe * step)));
  }
  return level;
}

/** Shows the volume threshold and HDR the gains that are applied to a voice's samples. */
function declareLevels(voice: Voice, runs: Map<Modulation, Run>): void {
  const dip = { decibels: 0 };
  voice.engine.use(createDips).set(voice, dip);
  const declare = (run: Run, modulation: Modulation): void => {
    const level = levelOf(modulation, run);
    // Make-up gain is in the volume and not in the level. This is in the level and not the volume.
    voice.makeUpGain -= level;
    if (run.moving) dip.decibels += Math.min(level, 0);
  };
  voice.outlet.stages.add("modulation", () => {
    dip.decibels = 0;
    runs.forEach(declare);
  });
}

/** Scales each sample on its way to the voice's outputs. */
function modulateSamples(voice: Voice, modulation: Modulation, run: Run): void {
  const { engine } = voice;
  // Unscaled, a curve in decibels is nearly the gain already, which saves two logarithms a sample.
  const unscaled = modulation.scaling === "decibels" && { points: modulation.points };
  const gainAt = (x: number): number => {
    if (!unscaled) return decibelsToGain(curveAt(modulation, x));
    const y = curveAt(unscaled, x);
    return y > 0 ? 1 / Math.max(1 - y, 1e-10) : Math.max(1 + y, 0);
  };
  voice.addSampleStage("modulation", (input, channels, frames) => {
    const { elapsed } = run;
    let last = NaN;
    let gain = 1;
    for (let frame = 0; frame < frames; frame++) {
      const x = run.at(elapsed + frame / engine.sampleRate);
      if (x !== last) gain = gainAt((last = x));
      for (let channel = 0; channel < channels; channel++) input[channel][frame] *= gain;
    }
    return channels;
  });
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
  if (run.idle) return value;
  if (property !== "volume" || accumulation || !(subject instanceof Voice)) {
    return accumulate(accumulation, value, curveAt(modulation, run.at(run.elapsed)));
  }
  const applied = subject.engine.use(createApplied);
  let runs = applied.get(subject);
  if (!runs) {
    applied.set(subject, (runs = new Map()));
    declareLevels(subject, runs);
  }
  if (!runs.has(modulation)) {
    runs.set(modulation, run);
    modulateSamples(subject, modulation, run);
  }
  return value;
}

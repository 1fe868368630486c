import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MeterSettings } from "../../link/effects/meter.ts";
import code from "../dsp/loops/meter.simd.ts";
import { copySamples } from "../dsp/mix.ts";
import { choose, clamp, isOn } from "../dsp/numbers.ts";
import { scratchFor } from "../dsp/scratch.ts";

/** The level is measured, moved and written this often, however blocks are cut. @inferred */
const WINDOW_SECONDS = 0.01;
const MODES = ["peak", "rms"] as const;
const SCOPES = ["global", "emitter"] as const;
const LOWEST = -96.3;
const HIGHEST = 12;
/** The level is written to a hundredth of a decibel. */
const STEPS_PER_DECIBEL = 100;

/**
 * Every level that can be written. A fresh fraction is allocated when it is stored as a parameter,
 * but one from a list that is not all numbers is on the heap already.
 */
function createReadings(): (number | undefined)[] {
  const readings: (number | undefined)[] = [undefined];
  const lowest = Math.round(LOWEST * STEPS_PER_DECIBEL);
  for (let step = lowest; step <= HIGHEST * STEPS_PER_DECIBEL; step++) {
    readings[step - lowest] = step / STEPS_PER_DECIBEL;
  }
  return readings;
}

// These two are classes because V8 shares a layout among all of a program's object literals that
// begin alike, and in a layout that has held anything but numbers, fractions are allocated.
class State {
  frames = 0;
  /** Both totals are of squared samples. */
  peak = 0;
  sum = 0;
  level = -Infinity;
  held = 0;
}

/** Worked out ahead, since a fraction that passes through a call is allocated unless that is inlined. */
class Law {
  min = 0;
  max = 0;
  rise = 0;
  fall = 0;
  hold = 0;
}

export function createEffect(
  context: PluginContext,
  initial: MeterSettings,
): Effect<MeterSettings> {
  const { sampleRate, channels } = context;
  const window = Math.round(WINDOW_SECONDS * sampleRate);
  const seconds = window / sampleRate;
  const simd = scratchFor(context, code);
  const readings = context.use?.(createReadings) ?? createReadings();
  const state = new State();
  const law = new Law();
  let settings = initial;

  /** dB in one window, for a time to move 10 dB. */
  const step = (time: number): number => (10 * seconds) / clamp(time, 0, 10);

  function update(changed: MeterSettings): void {
    settings = changed;
    law.min = clamp(settings.min, LOWEST, 0);
    law.max = clamp(settings.max, law.min, HIGHEST);
    law.rise = step(settings.attack);
    law.fall = step(settings.release);
    law.hold = clamp(settings.hold, 0, 10);
  }

  function report(): void {
    const { min, max } = law;
    const rms = choose(settings.mode, MODES) === "rms";
    const power = rms ? state.sum / (window * channels) : state.peak;
    const downstream = isOn(settings.applyDownstreamVolume) ? context.downstreamVolume() : 0;
    const decibels = 10 * Math.log10(power) + downstream;
    const measured = Math.min(decibels > min ? decibels : min, max);
    let level = Math.min(Math.max(state.level, min), max);
    if (measured >= level) {
      level = Math.min(measured, level + law.rise);
      state.held = 0;
    } else if (!isOn(settings.infiniteHold)) {
      state.held += window;
      if (state.held > law.hold * sampleRate) level = Math.max(measured, level - law.fall);
    }
    state.level = level;
    state.frames = state.peak = state.sum = 0;
    const reading = readings[Math.round((level - LOWEST) * STEPS_PER_DECIBEL)]!;
    context.setParameter(settings.parameter, reading, choose(settings.scope, SCOPES) === "global");
  }

  function measure(samples: Float32Array, start: number, end: number): void {
    let { peak, sum } = state;
    if (simd) {
      copySamples(samples, simd.block, Math.min(samples.length, simd.block.length));
      simd.loops.measure(start, end);
      peak = Math.max(peak, simd.numbers[0]);
      sum += simd.numbers[1];
    } else {
      for (let i = start; i < end; i++) {
        const power = samples[i] * samples[i];
        if (power > peak) peak = power;
        sum += power;
      }
    }
    state.peak = peak;
    state.sum = sum;
  }

  update(initial);
  return {
    update,
    process(buffers: Float32Array[], frames: number): void {
      for (let start = 0; start < frames;) {
        const end = Math.min(frames, start + window - state.frames);
        for (let channel = 0; channel < channels; channel++) measure(buffers[channel], start, end);
        state.frames += end - start;
        if (state.frames === window) report();
        start = end;
      }
    },
    /** It makes no sound, but must run until it has fallen, or its parameter would stay up. */
    tail(): number {
      const fall = law.hold + ((law.max - law.min) / 10) * clamp(settings.release, 0, 10);
      return Math.ceil(isOn(settings.infiniteHold) ? 0 : fall * sampleRate) + 3 * window;
    },
  };
}

export const widening = "linked";

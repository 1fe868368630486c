import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MeterSettings } from "../../link/effects/meter.ts";
import { choose, clamp, isOn } from "../dsp/numbers.ts";

/** The level is measured, moved and written this often, however blocks are cut. @inferred */
const WINDOW_SECONDS = 0.01;
const MODES = ["peak", "rms"] as const;
const SCOPES = ["global", "emitter"] as const;

export function createEffect(
  context: PluginContext,
  initial: MeterSettings,
): Effect<MeterSettings> {
  const { sampleRate, channels } = context;
  const window = Math.round(WINDOW_SECONDS * sampleRate);
  const seconds = window / sampleRate;
  // Both totals are of squared samples.
  const state = { frames: 0, peak: 0, sum: 0, level: -Infinity, held: 0 };
  let settings = initial;

  const min = (): number => clamp(settings.min, -96.3, 0);
  const max = (): number => clamp(settings.max, min(), 12);
  /** dB in one window, for a time to move 10 dB. */
  const step = (time: number): number => (10 * seconds) / clamp(time, 0, 10);

  function report(): void {
    const rms = choose(settings.mode, MODES) === "rms";
    const power = rms ? state.sum / (window * channels) : state.peak;
    const downstream = isOn(settings.applyDownstreamVolume) ? context.downstreamVolume() : 0;
    const measured = clamp(10 * Math.log10(power) + downstream, min(), max());
    let level = clamp(state.level, min(), max());
    if (measured >= level) {
      level = Math.min(measured, level + step(settings.attack));
      state.held = 0;
    } else if (!isOn(settings.infiniteHold)) {
      state.held += window;
      if (state.held > clamp(settings.hold, 0, 10) * sampleRate) {
        level = Math.max(measured, level - step(settings.release));
      }
    }
    state.level = level;
    state.frames = state.peak = state.sum = 0;
    context.setParameter(settings.parameter, level, choose(settings.scope, SCOPES) === "global");
  }

  return {
    update(changed: MeterSettings): void {
      settings = changed;
    },
    process(buffers: Float32Array[], frames: number): void {
      for (let start = 0; start < frames;) {
        const end = Math.min(frames, start + window - state.frames);
        let { peak, sum } = state;
        for (let channel = 0; channel < channels; channel++) {
          const samples = buffers[channel];
          for (let i = start; i < end; i++) {
            const power = samples[i] * samples[i];
            if (power > peak) peak = power;
            sum += power;
          }
        }
        state.peak = peak;
        state.sum = sum;
        state.frames += end - start;
        if (state.frames === window) report();
        start = end;
      }
    },
    /** It makes no sound, but must run until it has fallen, or its parameter would stay up. */
    tail(): number {
      const fall =
        clamp(settings.hold, 0, 10) + ((max() - min()) / 10) * clamp(settings.release, 0, 10);
      return Math.ceil(isOn(settings.infiniteHold) ? 0 : fall * sampleRate) + 3 * window;
    },
  };
}

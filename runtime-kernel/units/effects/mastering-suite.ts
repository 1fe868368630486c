import type { Effect, PluginContext } from "../../engine/plugin.ts";
import type { MasteringSuiteSettings } from "../../link/effects/mastering-suite.ts";
import { isOn, levelToGain } from "../dsp/numbers.ts";
import { equaliser } from "../mastering/equaliser.ts";
import { limiter, LOOK_AHEAD_SECONDS } from "../mastering/limiter.ts";
import { multiband } from "../mastering/multiband.ts";
import { speakersOf } from "../mastering/speakers.ts";
import type { Stage } from "../mastering/stage.ts";

type Key = keyof MasteringSuiteSettings;

/** How long its filters may ring after the input ends. @inferred */
const MASTERING_RING_SECONDS = 0.1;

function volume({ channels }: PluginContext, settings: MasteringSuiteSettings): Stage[] {
  const gains = Float64Array.from(speakersOf(channels), (speaker) =>
    levelToGain(Number(settings[`volume${speaker}` as Key] ?? 0), -100, 12),
  );
  const scale: Stage = (buffers, frames) => {
    for (let channel = 0; channel < channels; channel++) {
      const samples = buffers[channel];
      for (let i = 0; i < frames; i++) samples[i] *= gains[channel];
    }
  };
  return gains.every((gain) => gain === 1) ? [] : [scale];
}

/** As in Wwise, no setting changes while it plays. */
export function createEffect(
  context: PluginContext,
  settings: MasteringSuiteSettings,
): Effect<MasteringSuiteSettings> {
  const stages = [
    ...(isOn(settings.eqOn) ? equaliser(context, settings) : []),
    ...(isOn(settings.compressorOn) ? [multiband(context, settings)] : []),
    ...(isOn(settings.volumeOn) ? volume(context, settings) : []),
    ...(isOn(settings.limiterOn) ? limiter(context, settings) : []),
  ];
  const tail = Math.ceil((MASTERING_RING_SECONDS + LOOK_AHEAD_SECONDS) * context.sampleRate);
  return {
    update(): void {},
    process(buffers: Float32Array[], frames: number): void {
      for (let i = 0; i < stages.length; i++) stages[i](buffers, frames);
    },
    tail: () => tail,
  };
}

export const widening = "linked";

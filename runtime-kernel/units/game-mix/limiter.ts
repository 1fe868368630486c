import { BLOCK_FRAMES, clamp, decibelsToGain } from "../../engine/index.ts";
import type { Engine, PluginContext } from "../../engine/index.ts";
import type { PeakLimiterSettings } from "../../link/effects/peak-limiter.ts";
import { createEffect } from "../effects/peak-limiter.ts";
import { createChannels } from "./channels.ts";

/** At a ratio of 50, this many dB hold a mix that is 25 dB too loud. Beyond that, it is clipped. */
const MARGIN = 0.5;

const settingsFor = (ceiling: number): PeakLimiterSettings => ({
  threshold: ceiling - MARGIN,
  ratio: 50,
  lookAhead: 0.003,
  release: 0.1,
  outputGain: 0,
  channelLink: true,
});

type Limiter = (() => void) & { setCeiling(decibels: number): void };

function createLimiter(engine: Engine): Limiter {
  const { output, sampleRate } = engine;
  const effect = createEffect({ sampleRate, channels: 2 } as PluginContext, settingsFor(0));
  let most = 1;
  let ringsUntil = 0;

  function limit(): void {
    if (output.fed) ringsUntil = engine.now + effect.tail() + BLOCK_FRAMES;
    output.fed = engine.now < ringsUntil;
    effect.process(output.buffers, BLOCK_FRAMES);
    for (const samples of output.buffers) {
      for (let at = 0; at < BLOCK_FRAMES; at++) samples[at] = clamp(samples[at], -most, most);
    }
  }
  function setCeiling(decibels: number): void {
    most = decibelsToGain(decibels);
    effect.update(settingsFor(decibels));
  }
  return Object.assign(limit, { setCeiling });
}

/** No ceiling takes the limiter out. */
export function command(engine: Engine, ceiling: number | null): void {
  const channels = engine.use(createChannels);
  if (ceiling === null) channels.limiter = undefined;
  else ((channels.limiter ??= createLimiter(engine)) as Limiter).setCeiling(ceiling);
}

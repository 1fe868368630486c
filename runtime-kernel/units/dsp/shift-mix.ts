import type { PluginContext } from "../../engine/plugin.ts";
import type { ShiftMixSettings } from "../../link/effects/shift.ts";
import { FILTER_TYPES } from "./biquad.ts";
import { addBlock, copyBlock, createBlock, SideBlend } from "./mix.ts";
import { choose, isOn, levelToGain } from "./numbers.ts";
import { PreDelay } from "./pre-delay.ts";
import { Smoother } from "./smoother.ts";

export const SHIFT_FILTER = { types: FILTER_TYPES, gain: 24, minQ: 0.1, maxQ: 20 };

const INPUTS = ["all", "center", "stereo", "threeChannels", "quad", "fiveChannels", "left"];

/** What Harmonizer and Pitch Shifter share: the choice of input, and the dry and wet mix. */
export class ShiftMix {
  readonly #wet: Float32Array[];
  readonly #input: SideBlend;
  readonly #dryDelay: PreDelay;
  readonly #dryGain: Smoother;
  readonly #wetGain: Smoother;

  constructor({ sampleRate, channels }: PluginContext, longestLatency: number) {
    this.#wet = createBlock(channels);
    this.#input = new SideBlend(sampleRate);
    this.#dryDelay = new PreDelay(sampleRate, channels, longestLatency);
    this.#dryGain = new Smoother(sampleRate);
    this.#wetGain = new Smoother(sampleRate);
  }

  /** `latency` is the wet signal's, in frames. */
  update(settings: ShiftMixSettings, latency: number): void {
    const input = choose<string>(settings.input, INPUTS);
    if (input === "center") this.#input.set(0.5, 0.5, 0.5, 0.5);
    else if (input === "left") this.#input.set(1, 0, 1, 0);
    else this.#input.set(1, 0, 0, 1);
    this.#dryDelay.set(isOn(settings.delayDry) ? latency : 0);
    this.#dryGain.set(levelToGain(settings.dryLevel, -96, 24));
    this.#wetGain.set(levelToGain(settings.wetLevel, -96, 24));
  }

  /** Gives a copy of the chosen input, to be shifted in place before `join`. */
  split(channels: Float32Array[], frames: number): Float32Array[] {
    copyBlock(channels, this.#wet, frames);
    this.#input.process(this.#wet, frames);
    return this.#wet;
  }

  join(channels: Float32Array[], frames: number): void {
    this.#dryDelay.process(channels, frames);
    this.#dryGain.scale(channels, frames);
    this.#wetGain.scale(this.#wet, frames);
    addBlock(this.#wet, channels, frames);
  }
}

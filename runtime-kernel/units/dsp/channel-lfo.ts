import type { PluginContext } from "../../engine/plugin.ts";
import type { LfoSettings, LfoWaveform } from "../../link/effects/lfo.ts";
import { BlockSmoother } from "./block-smoother.ts";
import { Crossfade } from "./crossfade.ts";
import { choose, clamp, flush } from "./numbers.ts";

const WAVEFORMS: LfoWaveform[] = ["sine", "triangle", "square", "sawUp", "sawDown"];
const SPREAD_MODES: LfoSettings["spreadMode"][] = ["leftRight", "frontRear", "circular", "random"];

/** The oscillator that moves one channel of a Flanger or a Tremolo, between −1 and 1. */
export class ChannelLfo {
  readonly #sampleRate: number;
  readonly #waveform: Crossfade<LfoWaveform>;
  readonly #width: BlockSmoother;
  /** The share of the way to the raw wave that the output moves in a frame. */
  readonly #follow: BlockSmoother;
  /** In cycles, as is the step. */
  #phase = 0;
  #step = 0;
  #value = NaN;
  readonly #phases = new Float64Array(128);
  readonly #fading = new Float64Array(128);
  readonly #values = new Float64Array(128);

  constructor(context: PluginContext, settings: LfoSettings, channel: number) {
    const { sampleRate } = context;
    this.#sampleRate = sampleRate;
    this.#waveform = new Crossfade(sampleRate, choose(settings.waveform, WAVEFORMS));
    this.#width = new BlockSmoother(sampleRate);
    this.#follow = new BlockSmoother(sampleRate);
    const mode = choose(settings.spreadMode, SPREAD_MODES);
    const share = mode === "random" ? context.random() : mode === "frontRear" ? 0 : channel;
    const degrees =
      clamp(settings.phaseOffset, -180, 180) + share * clamp(settings.phaseSpread, 0, 180);
    this.#phase = (degrees / 360 + 1) % 1;
    this.update(settings);
  }

  update(settings: LfoSettings): void {
    const waveform = choose(settings.waveform, WAVEFORMS);
    this.#waveform.wanted = waveform;
    this.#step = Math.min(clamp(settings.frequency, 0.002, 20000) / this.#sampleRate, 0.49);
    this.#width.set(clamp(settings.pulseWidth, 0, 100) / 100);
    const smoothing = waveform === "sine" ? 0 : clamp(settings.smoothing, 0, 100) / 100;
    const cutoff = 0.5 * (2 * this.#step) ** smoothing;
    this.#follow.set(smoothing > 0 ? 1 - Math.exp(-2 * Math.PI * cutoff) : 1);
  }

  /** Moves on by `frames`, and gives the value at each. The array is reused. */
  block(frames: number): Float64Array {
    const values = this.#values;
    const phases = this.#phases;
    for (let i = 0; i < frames; i++) {
      phases[i] = this.#phase;
      this.#phase += this.#step;
      if (this.#phase >= 1) this.#phase -= 1;
    }
    const widths = this.#width.block(frames);
    const waveform = this.#waveform;
    if (waveform.isStill()) this.#draw(waveform.to, widths, values, 0, frames);
    else {
      for (let i = 0; i < frames; i++) {
        const old = waveform.next();
        this.#draw(waveform.to, widths, values, i, i + 1);
        this.#draw(waveform.from, widths, this.#fading, i, i + 1);
        values[i] += old * (this.#fading[i] - values[i]);
      }
    }
    const follow = this.#follow.block(frames);
    let value = Number.isNaN(this.#value) ? values[0] : this.#value;
    for (let i = 0; i < frames; i++)
      values[i] = value = flush(value + follow[i] * (values[i] - value));
    this.#value = value;
    return values;
  }

  #draw(
    waveform: LfoWaveform,
    widths: Float64Array,
    values: Float64Array,
    start: number,
    end: number,
  ): void {
    const step = this.#step;
    for (let i = start; i < end; i++) {
      const phase = this.#phases[i];
      if (waveform === "sine") values[i] = Math.sin(2 * Math.PI * phase);
      else if (waveform === "triangle")
        values[i] = 1 - 4 * Math.abs(phase - (phase < 0.75 ? 0.25 : 1.25));
      else {
        const rising = saw(phase, step);
        const width = widths[i];
        if (waveform !== "square") values[i] = waveform === "sawUp" ? rising : -rising;
        else
          values[i] = saw(phase - width + (phase < width ? 1 : 0), step) - rising + 2 * width - 1;
      }
    }
  }
}

/** Its jump is rounded over two frames, since these oscillators reach audio rates. */
function saw(phase: number, step: number): number {
  const nearness = Math.max(0, 1 - Math.min(phase, 1 - phase) / step);
  return 2 * phase - 1 + (phase < 0.5 ? 1 : -1) * nearness * nearness;
}

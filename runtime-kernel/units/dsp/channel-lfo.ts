import type { PluginContext } from "../../engine/plugin.ts";
import type { LfoSettings, LfoWaveform } from "../../link/effects/lfo.ts";
import { Crossfade } from "./crossfade.ts";
import { choose, clamp, flush } from "./numbers.ts";
import { Smoother } from "./smoother.ts";

const WAVEFORMS: LfoWaveform[] = ["sine", "triangle", "square", "sawUp", "sawDown"];
const SPREAD_MODES: LfoSettings["spreadMode"][] = ["leftRight", "frontRear", "circular", "random"];

/** The oscillator that moves one channel of a Flanger or a Tremolo, between −1 and 1. */
export class ChannelLfo {
  readonly #sampleRate: number;
  readonly #waveform: Crossfade<LfoWaveform>;
  readonly #width: Smoother;
  /** The share of the way to the raw wave that the output moves in a frame. */
  readonly #follow: Smoother;
  /** In cycles, as is the step. */
  #phase: number;
  #step = 0;
  #value = 0;

  constructor(context: PluginContext, settings: LfoSettings, channel: number) {
    const { sampleRate } = context;
    this.#sampleRate = sampleRate;
    this.#waveform = new Crossfade(sampleRate, choose(settings.waveform, WAVEFORMS));
    this.#width = new Smoother(sampleRate);
    this.#follow = new Smoother(sampleRate);
    const mode = choose(settings.spreadMode, SPREAD_MODES);
    const share = mode === "random" ? context.random() : mode === "frontRear" ? 0 : channel;
    const degrees =
      clamp(settings.phaseOffset, -180, 180) + share * clamp(settings.phaseSpread, 0, 180);
    this.#phase = (degrees / 360 + 1) % 1;
    this.update(settings);
    this.#value = this.#wave(this.#waveform.to, this.#width.value);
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

  next(): number {
    const waveform = this.#waveform;
    const old = waveform.next();
    const width = this.#width.next();
    let raw = this.#wave(waveform.to, width);
    if (old > 0) raw += old * (this.#wave(waveform.from, width) - raw);
    this.#phase += this.#step;
    if (this.#phase >= 1) this.#phase -= 1;
    return (this.#value = flush(this.#value + this.#follow.next() * (raw - this.#value)));
  }

  #wave(waveform: LfoWaveform, width: number): number {
    const phase = this.#phase;
    if (waveform === "sine") return Math.sin(2 * Math.PI * phase);
    if (waveform === "triangle") return 1 - 4 * Math.abs(phase - (phase < 0.75 ? 0.25 : 1.25));
    const saw = this.#saw(phase);
    if (waveform !== "square") return waveform === "sawUp" ? saw : -saw;
    return this.#saw(phase - width + (phase < width ? 1 : 0)) - saw + 2 * width - 1;
  }

  /** Its jump is rounded over two frames, since these oscillators reach audio rates. */
  #saw(phase: number): number {
    const step = this.#step;
    const ramp = 2 * phase - 1;
    if (phase < step) return ramp + (1 - phase / step) ** 2;
    return phase > 1 - step ? ramp - (1 - (1 - phase) / step) ** 2 : ramp;
  }
}

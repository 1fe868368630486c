import { clamp, type Clock, type Subject } from "../../engine/index.ts";
import type { LfoSettings } from "../../link/syncs/lfo-modulator.ts";
import { Run, type ModulatorRecord } from "./run.ts";
import { waveAt, type Wave } from "./waveforms.ts";

export { read } from "./scopes.ts";

/** The level at which an LFO with no depth rests. @inferred */
const LFO_CENTRE = 0.5;

/** The part of a cycle over which full smoothing averages. @inferred */
const SMOOTHING_WINDOW = 0.5;

class Lfo extends Run<LfoSettings> {
  readonly #wave: Wave = { waveform: 0, width: 0, window: 0, seed: this.engine.random() * 2 ** 32 };
  /** Cycles up to the last update, so that a change of frequency does not make it jump. */
  #cycles = this.setting("initialPhase") / 360;
  #frequency = 0;
  #depth = 0;
  #attack = 0;

  protected configure(seconds: number): void {
    this.#cycles += this.#frequency * (seconds - this.updated);
    this.#frequency = clamp(this.setting("frequency"), 0, 20_000);
    this.period = 1 / this.#frequency;
    this.#depth = clamp(this.setting("depth") / 100, -1, 1);
    this.#attack = this.setting("attack");
    this.#wave.waveform = Math.round(this.setting("waveform"));
    this.#wave.width = clamp(this.setting("pulseWidth") / 100, 0, 1);
    this.#wave.window = clamp(this.setting("smoothing") / 100, 0, 1) * SMOOTHING_WINDOW;
  }

  at(seconds: number): number {
    const wave = waveAt(this.#wave, this.#cycles + this.#frequency * (seconds - this.updated));
    const depth = seconds < this.#attack ? (this.#depth * seconds) / this.#attack : this.#depth;
    return LFO_CENTRE + depth * (wave - LFO_CENTRE);
  }
}

export function start(record: ModulatorRecord, subject: Subject, clock?: Clock): Run<LfoSettings> {
  return new Lfo(record, subject, clock);
}

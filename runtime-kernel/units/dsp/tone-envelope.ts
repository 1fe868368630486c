import type { ToneGeneratorSettings } from "../../link/sources/tone-generator.ts";
import { choose, clamp, levelToGain } from "./numbers.ts";

const MODES = ["fixed", "envelope"];

/** Straight lines in amplitude, with times in frames. A fixed duration is a sustain at full level. */
export class ToneEnvelope {
  length = 0;
  #attack = 0;
  #decay = 0;
  #release = 0;
  #sustain = 1;
  readonly #frames: (seconds?: number) => number;

  constructor(sampleRate: number) {
    this.#frames = (seconds = 0) => Math.round(clamp(seconds, 0, 3600) * sampleRate);
  }

  set(settings: ToneGeneratorSettings): void {
    const frames = this.#frames;
    const fixed = choose(settings.mode, MODES) === "fixed";
    this.#attack = fixed ? 0 : frames(settings.attack);
    this.#decay = fixed ? 0 : frames(settings.decay);
    this.#release = fixed ? 0 : frames(settings.release);
    this.#sustain = fixed ? 1 : levelToGain(settings.sustainLevel ?? -12, -96.3, 0);
    const held = fixed ? Math.max(0.001, settings.duration ?? 1) : (settings.sustainTime ?? 1);
    this.length = this.#attack + this.#decay + frames(held) + this.#release;
  }

  at(position: number): number {
    const decayed = position - this.#attack;
    if (decayed < 0) return position / this.#attack;
    if (decayed < this.#decay) return 1 + ((this.#sustain - 1) * decayed) / this.#decay;
    return this.#sustain * Math.min(1, (this.length - position) / this.#release);
  }
}

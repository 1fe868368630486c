import { clamp, FLUSH_BELOW } from "./numbers.ts";
import { nextLength } from "./room-lengths.ts";
import { Smoother } from "./smoother.ts";

const DELAY_SECONDS = [0.0152, 0.0103, 0.00652, 0.00437];
/** The golden ratio, at which an all-pass filter's first two echoes are equal. */
const FULL_GAIN = 0.618034;

/** All-pass filters in series: they multiply echoes, and leave the spectrum flat. */
export class Diffuser {
  readonly #stages: { samples: Float32Array; position: number; gain: Smoother }[];

  constructor(sampleRate: number) {
    this.#stages = DELAY_SECONDS.map((seconds) => ({
      samples: new Float32Array(nextLength(Math.floor(seconds * sampleRate), false)),
      position: 0,
      gain: new Smoother(sampleRate),
    }));
  }

  /** Each quarter of `amount`, 0 to 1, brings in one more filter. Until then it only delays. */
  set(amount: number): void {
    const stages = this.#stages;
    for (let stage = 0; stage < stages.length; stage++) {
      stages[stage].gain.set(FULL_GAIN * clamp(amount * stages.length - stage, 0, 1));
    }
  }

  process(block: Float32Array, frames: number): void {
    for (let index = 0; index < this.#stages.length; index++) {
      const stage = this.#stages[index];
      const { samples, gain } = stage;
      let { position } = stage;
      for (let frame = 0; frame < frames; frame++) {
        if (gain.remaining) gain.next();
        const delayed = samples[position];
        const fed = block[frame] - delayed * gain.value;
        block[frame] = delayed + fed * gain.value;
        samples[position] = Math.abs(fed) < FLUSH_BELOW ? 0 : fed;
        if (++position === samples.length) position = 0;
      }
      stage.position = position;
    }
  }
}

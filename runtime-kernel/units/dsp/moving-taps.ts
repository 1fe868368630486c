import { BlockLine } from "./block-line.ts";
import { BLOCK } from "./mix.ts";
import { Smoother } from "./smoother.ts";
import { SEARCH_SECONDS, SpliceFinder } from "./splice-finder.ts";

/** For each frame of a block: both taps' delays, the old one's share, and what it reads. */
const delays = new Float64Array(BLOCK);
const oldDelays = new Float64Array(BLOCK);
const shares = new Float64Array(BLOCK);
const oldSamples = new Float32Array(BLOCK);

/**
 * Shifts pitch by reading a delay line at another speed. When the tap nears the end of its window
 * it fades to a new one, placed where the two waveforms match: a blind splice would jump in phase
 * each time, and so move a steady tone off its pitch.
 */
export class MovingTaps {
  readonly #lines: BlockLine[];
  readonly #pitch: Smoother;
  readonly #finder: SpliceFinder;
  #wantedWindow = 0;
  #window = 0;
  #delay = 0;
  #oldDelay = 1;
  /** What is left of the fade, from 1 down to 0. */
  #fade = 0;

  /** Windows are in frames. */
  constructor(sampleRate: number, channels: number, longestWindow: number) {
    const longest = longestWindow * 1.25 + 2 * sampleRate * SEARCH_SECONDS;
    this.#lines = Array.from({ length: channels }, () => new BlockLine(longest));
    this.#finder = new SpliceFinder(sampleRate, this.#lines);
    this.#pitch = new Smoother(sampleRate);
  }

  /** `pitch` is a ratio. `window` is even, and the mean latency is half of it. */
  set(pitch: number, window: number): void {
    this.#pitch.set(pitch);
    this.#wantedWindow = window;
    if (this.#window > 0) return;
    this.#window = window;
    this.#delay = window / 2;
  }

  process(channels: Float32Array[], frames: number): void {
    const lines = this.#lines;
    for (let channel = 0; channel < lines.length; channel++) {
      lines[channel].write(channels[channel], frames);
    }
    const fades = this.#move(frames);
    for (let channel = 0; channel < lines.length; channel++) {
      const samples = channels[channel];
      lines[channel].read(delays, samples, frames);
      if (!fades) continue;
      lines[channel].read(oldDelays, oldSamples, frames);
      for (let frame = 0; frame < frames; frame++) {
        samples[frame] += (oldSamples[frame] - samples[frame]) * shares[frame];
      }
    }
  }

  tail(): number {
    const window = Math.max(this.#window, this.#wantedWindow);
    return Math.ceil(Math.max(window, this.#delay, this.#fade > 0 ? this.#oldDelay : 0) * 1.25) + 4;
  }

  /** Works out the taps for a block, and says whether the old one is heard in it. */
  #move(frames: number): boolean {
    let fades = false;
    for (let frame = 0; frame < frames; frame++) {
      const drift = 1 - this.#pitch.next();
      const direction = drift < 0 ? -1 : drift > 0 ? 1 : 0;
      const window = this.#window;
      const isPastReach = (this.#delay + 1 - window / 2) * direction > window / 4;
      if (this.#fade <= 0 && (isPastReach || window !== this.#wantedWindow)) {
        this.#splice(frame, direction);
      }
      delays[frame] = this.#delay = Math.max(1, this.#delay + drift);
      const fade = this.#fade;
      shares[frame] = 0;
      if (fade <= 0) continue;
      fades = true;
      oldDelays[frame] = this.#oldDelay = Math.max(1, this.#oldDelay + drift);
      shares[frame] = fade * fade * (3 - 2 * fade);
      // The old tap must be gone before it has crossed a fifth of the window.
      this.#fade -= Math.max(1, 5 * Math.abs(drift)) / this.#window;
    }
    return fades;
  }

  #splice(frame: number, direction: number): void {
    const window = (this.#window = this.#wantedWindow);
    const middle = Math.round(window / 2 - (direction * window) / 4);
    this.#finder.find(frame - 1, this.#delay | 0, middle, window >> 2);
    this.#oldDelay = this.#delay;
    this.#delay = this.#finder.delay + (this.#delay % 1);
    this.#fade = 1;
  }
}

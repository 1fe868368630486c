import { Ramp, Voice, type Playback, type Task } from "../../engine/index.ts";
import type { CurveShape } from "../../link/records.ts";
import { freeze } from "./freeze.ts";
import type { Parking } from "./parking.ts";

/** The pauses of one playback. It fades out on the first, stands still, and fades in after the last. */
export class PauseState {
  count = 0;
  /** In the engine's time. Only voices apply it; the rest hand it on to what they start. */
  readonly #gain = new Ramp(1);
  /** The end of the fade under way. */
  readonly #fading = new Set<Task>();
  readonly #playback: Playback;
  readonly #parking: Parking;
  #thaw?: () => void;
  #stoppedWhilePaused = false;

  constructor(playback: Playback, parking: Parking) {
    this.#playback = playback;
    this.#parking = parking;
    if (playback instanceof Voice) {
      const gainAt = playback.gainAt.bind(playback);
      playback.gainAt = (frame) => gainAt(frame) * this.#gain.at(frame);
    }
    // A modulator that counts in its time would otherwise wait for its own end for ever.
    playback.cleanUps.push(() => this.#thaw?.());
    // A stop's fade cannot run while time stands still, and would not be heard.
    for (const method of ["stop", "interrupt"] as const) {
      const replaced = playback[method].bind(playback) as (...values: unknown[]) => void;
      playback[method] = (...values: unknown[]): void => {
        replaced(...values);
        this.#stoppedWhilePaused ||= this.count > 0;
        if (this.#thaw) playback.release();
      };
    }
  }

  add(frames: number, shape?: CurveShape): void {
    if (this.count++) return;
    this.#gain.move(0, this.#playback.engine.now, frames, shape);
    this.#afterFade(() => this.#freeze());
  }

  /** Joins the pauses of the playback that started it, part-way through any fade. */
  inherit(parent: PauseState): void {
    this.count = parent.count;
    Object.assign(this.#gain, parent.#gain);
    if (this.count) this.#afterFade(() => this.#freeze());
  }

  /** Whether what it starts now has anything to inherit. */
  get inForce(): boolean {
    return this.count > 0 || this.#fading.size > 0;
  }

  /** Leaves at most `count` pauses. */
  lower(count: number, frames: number, shape?: CurveShape): void {
    if (count >= this.count) return;
    this.count = count;
    if (count) return;
    this.#thaw?.();
    this.#thaw = undefined;
    this.#stoppedWhilePaused = false;
    this.#gain.move(1, this.#playback.engine.now, frames, shape);
    // Even with nothing to do, the task ends a slice of samples where the fade ends.
    this.#afterFade(() => {});
  }

  #afterFade(work: () => void): void {
    const { clock, now } = this.#playback.engine;
    this.#fading.clear();
    if (this.#gain.end > now) clock.add(this.#gain.end, work, this.#fading);
    else work();
  }

  #freeze(): void {
    const playback = this.#playback;
    if (this.#stoppedWhilePaused) playback.release();
    if (!playback.closed) this.#thaw = freeze(playback, this.#parking);
  }
}

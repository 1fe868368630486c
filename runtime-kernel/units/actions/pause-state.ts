import { Ramp, Voice, type Playback, type TaskGroup } from "../../engine/index.ts";
import type { CurveShape } from "../../link/records.ts";

/** The pauses of one playback. It fades out on the first, stands still, and fades in after the last. */
export class PauseState {
  count = 0;
  /** A stop has reached it during a pause's fade, so it ends where it would have stood still. */
  stopped = false;
  /** In the engine's time. Only voices apply it; the rest hand it on to what they start. */
  readonly #gain = new Ramp(1);
  /** The end of the fade under way. */
  readonly #fading: TaskGroup = new Set();
  readonly #playback: Playback;

  constructor(playback: Playback) {
    this.#playback = playback;
    if (playback instanceof Voice) {
      playback.addFade({ at: (frame) => this.#gain.at(frame + playback.clock.lag), to: 1 });
    }
    // A modulator that counts in its time would otherwise wait for its own end for ever.
    playback.cleanUps.push(() => this.#thaw());
  }

  add(frames: number, shape?: CurveShape): void {
    if (this.count++) return;
    this.#gain.move(0, this.#playback.engine.now, frames, shape);
    this.#afterFade(() => this.#freeze());
  }

  /** Joins the pauses of the playback that started it, part-way through any fade. */
  inherit(parent: PauseState): void {
    this.count = parent.count;
    this.#gain.copyFrom(parent.#gain);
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
    this.#thaw();
    this.stopped = false;
    this.#gain.move(1, this.#playback.engine.now, frames, shape);
    // Even with nothing to do, the task ends a slice of samples where the fade ends.
    this.#afterFade(() => {});
  }

  #afterFade(work: () => void): void {
    const { scheduler, now } = this.#playback.engine;
    this.#fading.clear();
    if (this.#gain.end > now) scheduler.add(this.#gain.end, work, this.#fading);
    else work();
  }

  #freeze(): void {
    const playback = this.#playback;
    if (this.stopped) playback.release();
    if (playback.closed) return;
    playback.clock.standStill();
    playback.player.pauseChanged?.();
  }

  #thaw(): void {
    const playback = this.#playback;
    if (!playback.clock.isHalted) return;
    playback.clock.goOn();
    if (playback instanceof Voice) {
      playback.stale = true;
      playback.outlet.rest();
    }
    playback.player.pauseChanged?.();
  }
}

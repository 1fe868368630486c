// With a bundler plug-in, heavy units come in files of their own, and commands do not wait for them.
// Music waits here, as for an initial delay, so stops, pauses, seeks and values all reach it.
import { retryFrame, type Engine, type Playback } from "../../engine/index.ts";
import type { StandIn } from "../../link/unit.ts";

type AwaitedFile = NonNullable<StandIn["awaited"]>;

const fileAwaitedBy = ({ node }: Playback): AwaitedFile | undefined =>
  (node.unit as StandIn | undefined)?.awaited;

class AwaitedCode {
  readonly #engine: Engine;
  /** What lets each go on. */
  readonly #waiting = new Map<Playback, () => void>();
  /** By a unit of each file whose last attempt failed: the frame at which to ask again. */
  readonly #retries = new Map<StandIn, { failures: number; frame: number }>();

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({ created: (playback) => this.#hold(playback), beforeBlock: this.#retry });
  }

  /** The game thread has finished an attempt at a unit's file. */
  attempted(unit: StandIn): void {
    const { awaited } = unit;
    if (awaited) {
      const failures = (this.#retries.get(unit)?.failures ?? 0) + 1;
      this.#retries.set(unit, { failures, frame: retryFrame(this.#engine, failures) });
      awaited.failed = true;
    } else this.#retries.delete(unit);
    for (const [playback, release] of this.#waiting) {
      const file = fileAwaitedBy(playback);
      if (!file) release();
      // What is endless never gives up: the game would not post it again.
      else if (file === awaited && !playback.event.record.endless) {
        playback.stop(0, undefined, "failed");
      }
    }
  }

  #hold(playback: Playback): void {
    const file = fileAwaitedBy(playback);
    if (!file) return;
    const begin = playback.postpone();
    const since = playback.clock.now;
    playback.cleanUps.push(() => this.#waiting.delete(playback));
    this.#waiting.set(playback, () => {
      this.#waiting.delete(playback);
      // Its fade-in is still to come. As a task, the start also waits for the end of a pause.
      if (!playback.clock.stopped) playback.clock.wait(playback.clock.now - since);
      playback.after(0, begin);
    });
  }

  /** A file is asked for again only while something plays. */
  readonly #retry = (): void => {
    const engine = this.#engine;
    if (!this.#retries.size || !engine.events.size) return;
    for (const [unit, retry] of this.#retries) {
      if (engine.now < retry.frame) continue;
      retry.frame = Infinity;
      // Another engine of the context may have fetched it meanwhile.
      if (unit.awaited) engine.notify(["code", unit.awaited.file]);
      else this.attempted(unit);
    }
  };
}

const createAwaitedCode = (engine: Engine): AwaitedCode => new AwaitedCode(engine);

/** With no unit, it only begins to watch. */
export function command(engine: Engine, unit?: StandIn): void {
  const awaitedCode = engine.use(createAwaitedCode);
  if (unit) awaitedCode.attempted(unit);
}

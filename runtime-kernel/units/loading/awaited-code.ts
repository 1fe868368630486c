// With a bundler plug-in, many units come in late files, and commands do not wait for them. What needs
// one waits here, as for an initial delay, so stops, pauses, seeks and values all reach it.
import { dropIfLate, fromRest, numberOf, retryFrame, Voice } from "../../engine/index.ts";
import type { ActionRecord, Bus, Engine, Playback, PlayingEvent } from "../../engine/index.ts";
import type { StandIn } from "../../link/unit.ts";
import { sortBuses } from "../mixing/bus-graph.ts";

type AwaitedFile = NonNullable<StandIn["awaited"]>;

/** Every late file needs the rest, so nothing is let go before that has come. */
const late = fromRest({
  release(playback: Playback, since: number, begin: () => void): void {
    // Its fade-in is still to come. As a task, the start also waits for the end of a pause.
    if (!playback.clock.stopped) playback.clock.wait(playback.clock.now - since);
    playback.after(0, () => {
      begin();
      const isReady = playback instanceof Voice && !playback.ended && !playback.waiting;
      if (isReady) dropIfLate(playback, "Its code");
    });
  },
  catchUp(engine: Engine, deferred: (() => void)[]): void {
    for (const work of deferred.splice(0)) engine.guard(work);
    // A bus may have gained sends, and levels.
    sortBuses(engine);
    engine.version++;
  },
});

/** The rest, if it is still to come and some records lead to one of its units. */
function restAwaitedBy(roots: unknown[]): AwaitedFile | undefined {
  const reached = new Set(roots);
  for (const value of reached) {
    if (Object(value) !== value) continue;
    const { awaited } = value as StandIn;
    if (awaited?.part === "rest") return awaited;
    for (const field of Object.values(value as object)) reached.add(field);
  }
  return undefined;
}

/** A container that is here goes on at once, so that the media of its choice can be fetched. */
function fileAwaitedBy({ node, event }: Playback): AwaitedFile | undefined {
  if (node.unit) return (node.unit as StandIn).awaited;
  if (late.release || (node as object) === event.record) return undefined;
  return restAwaitedBy([node, event.record.actions.map(({ unit }) => unit)]);
}

class AwaitedCode {
  /** Actions and the features of buses, in order, whose units are in the rest. */
  readonly deferred: (() => void)[] = [];
  readonly #engine: Engine;
  readonly #waiting = new Map<Playback, [since: number, begin: () => void]>();
  /** By a unit of each file whose last attempt failed: the frame at which to ask again. */
  readonly #retries = new Map<StandIn, { failures: number; frame: number }>();

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({
      created: (playback) => this.#hold(playback),
      busCreated: (bus) => this.#deferFeatures(bus),
      acting: this.#catchUp,
      setting: (...setting) => {
        // It counts at once, and again after any earlier action that would otherwise undo it.
        if (this.deferred.length) this.deferred.push(() => engine.set(...setting));
      },
      beforeBlock: this.#retry,
    });
  }

  /** The game thread has finished an attempt at a unit's file. */
  attempted(unit: StandIn): void {
    const { awaited } = unit;
    if (awaited) {
      const failures = (this.#retries.get(unit)?.failures ?? 0) + 1;
      this.#retries.set(unit, { failures, frame: retryFrame(this.#engine, failures) });
      awaited.failed = true;
    } else this.#retries.delete(unit);
    this.#catchUp();
    for (const [playback, wait] of this.#waiting) {
      const file = fileAwaitedBy(playback);
      if (!file) {
        this.#waiting.delete(playback);
        late.release!(playback, ...wait);
      } else if (file === awaited && !playback.event.record.endless) {
        // What is endless never gives up: the game would not post it again.
        playback.stop(0, undefined, "failed");
      }
    }
  }

  #hold(playback: Playback): void {
    if (!fileAwaitedBy(playback)) return;
    this.#waiting.set(playback, [playback.clock.now, playback.postpone()]);
    playback.cleanUps.push(() => this.#waiting.delete(playback));
    const number = numberOf(playback.node);
    if (number) this.#engine.notify(["prefetch", number]);
  }

  #deferFeatures(bus: Bus): void {
    for (const feature of bus.record.features ?? []) {
      const attach = (): void => feature.unit.attachToBus?.(feature as never, bus);
      if ((feature.unit as StandIn).awaited) this.deferred.push(attach);
    }
  }

  /** The rest can be here before the game thread says so, and later actions must not overtake. */
  readonly #catchUp = (): void => {
    if (this.deferred.length) late.catchUp?.(this.#engine, this.deferred);
  };

  /** A file is asked for again only while something plays. */
  readonly #retry = (): void => {
    const engine = this.#engine;
    this.#catchUp();
    if (!this.#retries.size || !engine.events.size) return;
    for (const [unit, retry] of this.#retries) {
      if (engine.now < retry.frame) continue;
      retry.frame = Infinity;
      // Another engine of the context may have fetched it meanwhile.
      if (unit.awaited) engine.notify(["missing", unit.awaited.part]);
      else this.attempted(unit);
    }
  };
}

const createAwaitedCode = (engine: Engine): AwaitedCode => new AwaitedCode(engine);

/** The linker puts one in the place of each late unit. */
export function standIn(awaited: AwaitedFile): object {
  return {
    awaited,
    act(action: ActionRecord, event: PlayingEvent): void {
      const { deferred } = event.engine.use(createAwaitedCode);
      deferred.push(() => action.unit!.act(action as never, event));
    },
  };
}

/** With no unit, it only begins to watch. */
export function command(engine: Engine, unit?: StandIn): void {
  const awaitedCode = engine.use(createAwaitedCode);
  if (unit) awaitedCode.attempted(unit);
}

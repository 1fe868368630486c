// With a bundler plug-in, many units come in late files, and commands do not wait for them. What needs
// one waits here, as for an initial delay, so stops, pauses, seeks and values all reach it.
import { dropIfLate, fromRest, numberOf, Voice } from "../../engine/index.ts";
import type { ActionRecord, Bus, Engine, Playback, PlayingEvent } from "../../engine/index.ts";
import type { Modifier } from "../../link/records.ts";
import type { StandIn } from "../../link/unit.ts";
import { sortBuses } from "../mixing/bus-graph.ts";

type AwaitedFile = NonNullable<StandIn["awaited"]>;

/** Every late file needs the rest, so nothing is let go before that has come. */
const late = fromRest({
  release(playback: Playback, since: number, begin: () => void): void {
    const { engine, clock, node } = playback;
    const waited = clock.now - since;
    const delay = Math.max(engine.frames(engine.value(node, "initialDelay", playback)) - waited, 0);
    // Its fade-in is still to come. As a task, the start also waits for the end of a pause.
    if (!clock.isHalted) clock.wait(waited);
    playback.after(delay, () => {
      begin();
      const isReady = playback instanceof Voice && !playback.ended && !playback.waiting;
      if (isReady) dropIfLate(playback, "Its code");
    });
  },
  catchUp(engine: Engine, deferred: (() => void)[]): void {
    for (const work of deferred.splice(0)) engine.guard(work);
    // A bus may have gained sends.
    sortBuses(engine);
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

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.observe({
      created: (playback) => this.#hold(playback),
      busCreated: (bus) => this.#deferFeatures(bus),
      acting: this.#catchUp,
      setting: (sync, value, level) => {
        this.#catchUp();
        const isAwaited = !!(sync.unit as StandIn | undefined)?.awaited;
        // Any other counts at once, and again after an earlier action that would undo it.
        if (isAwaited || this.deferred.length)
          this.deferred.push(() => engine.setSync(sync, value, level));
        return isAwaited;
      },
      beforeBlock: this.#catchUp,
    });
  }

  /** The game thread has finished an attempt at a unit's file. */
  attempted(unit: StandIn): void {
    const { awaited } = unit;
    if (awaited) awaited.failed = true;
    this.#engine.version++;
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

  /** Until then the bus is silent, or one that only sends reach would double their sound. */
  #deferFeatures(bus: Bus): void {
    const features = bus.record.features?.filter(({ unit }) => (unit as StandIn).awaited);
    if (!features?.length) return;
    const { connections } = bus.outlet;
    const ways = connections.splice(0);
    this.deferred.push(() => {
      connections.unshift(...ways);
      for (const feature of features) feature.unit.attachToBus?.(feature as never, bus);
      bus.stale = true;
    });
  }

  /** The rest can be here before the game thread says so, and later actions must not overtake. */
  readonly #catchUp = (): void => {
    if (this.deferred.length) late.catchUp?.(this.#engine, this.deferred);
  };
}

const createAwaitedCode = (engine: Engine): AwaitedCode => new AwaitedCode(engine);

/** The linker puts one in the place of each late unit. */
export function standIn(awaited: AwaitedFile): object {
  const defer = (engine: Engine, work: () => void): number =>
    engine.use(createAwaitedCode).deferred.push(work);
  const unit = {
    awaited,
    act: (action: ActionRecord, event: PlayingEvent): unknown =>
      defer(event.engine, () => unit.act(action, event)),
    command: (engine: Engine, ...values: unknown[]): unknown =>
      defer(engine, () => unit.command(engine, ...values)),
    // What waits has its initial delay worked out when it is let go.
    modify: ({ property }: Modifier, value: number): number =>
      property === "initialDelay" ? 0 : value,
  };
  return unit;
}

/** With no unit, it only begins to watch. */
export function command(engine: Engine, unit?: StandIn): void {
  const awaitedCode = engine.use(createAwaitedCode);
  if (unit) awaitedCode.attempted(unit);
}

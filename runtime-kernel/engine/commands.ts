import { GLOBAL, MOVE_LENGTH, MOVE_SYNC, type CoreCommand } from "../link/protocol.ts";
import type { Engine } from "./engine.ts";
import type { EventRecord, MediaRecord, SyncRecord, Unit } from "./interface.ts";
import { fromRest } from "./linking.ts";
import { PlayingEvent } from "./playing-event.ts";

type LiveUnitCall = [unit: Unit, ...values: unknown[]];

/** A command as the audio thread sees it, with any payload as its last value. */
export type LiveCommand =
  | [name: "post", event: EventRecord, playing: number, emitter: number, performer?: LiveUnitCall]
  | [name: Exclude<CoreCommand[0], "post">, ...values: unknown[]]
  | LiveUnitCall;

type Commands = Partial<Record<CoreCommand[0], Unit["command"]>>;

const BASICS: Commands = {
  define(_: Engine, record: object, fields: [string, unknown][]): void {
    Object.assign(record, Object.fromEntries(fields));
  },
  link(): void {},
  echo(engine: Engine, handler = "echo"): void {
    engine.notify([handler]);
  },
  media(engine: Engine, media: MediaRecord, channels?: Float32Array[]): void {
    engine.media.deliver(media, channels);
  },
  post(
    engine: Engine,
    record: EventRecord,
    id: number,
    emitter: number,
    performer?: LiveUnitCall,
  ): void {
    const event = new PlayingEvent(engine, engine.emitter(emitter), record, id);
    event.run(() => {
      if (!performer) return event.perform(record);
      const [unit, ...values] = performer;
      unit.perform(event, ...(values as never[]));
    });
  },
  forget(engine: Engine, emitter: number): void {
    engine.emitters.delete(emitter);
  },
};

const STOPS: Commands = fromRest(
  {
    stop(engine: Engine, id: number, seconds: number): void {
      engine.playingEvent(id)?.stop(seconds);
    },
  },
  ".stop",
);

const MOVES: Commands = fromRest(
  {
    move(engine: Engine, syncs: SyncRecord[], [moves]: Float64Array[]): void {
      for (let at = 0; at < moves.length; at += MOVE_LENGTH) {
        const id = moves[at + 1];
        if (moves[at] === MOVE_SYNC) {
          const level = id === GLOBAL ? undefined : engine.emitter(id);
          engine.guard(() => engine.setSync(syncs[moves[at + 2]], moves[at + 3], level));
          continue;
        }
        const emitter = engine.emitter(id);
        const position = (emitter.position ??= new Float64Array(3));
        for (let axis = 0; axis < 3; axis++) position[axis] = moves[at + 2 + axis];
        emitter.version++;
      }
    },
  },
  ".setPosition",
  ".setParameter",
  ".setSwitch",
  ".setState",
);

/** Nothing for a core command whose code has yet to come. */
export function commandFor(operation: LiveCommand[0]): Unit["command"] | undefined {
  const name = operation as CoreCommand[0];
  return (operation as Unit).command ?? BASICS[name] ?? STOPS[name] ?? MOVES[name];
}

export function runCommand(engine: Engine, [operation, ...values]: LiveCommand): void {
  commandFor(operation)!(engine, ...(values as never[]));
}

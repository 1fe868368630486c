import type { Message } from "../link/protocol.ts";
import type { Engine } from "./engine.ts";
import type { EventRecord, MediaRecord, SyncRecord, Unit } from "./interface.ts";
import { PlayingEvent } from "./playing-event.ts";

/** Units' exports, by name. */
export type Registry = Record<string, unknown>;

const CORE_COMMANDS = {
  define(_: Engine, record: object, fields: [string, unknown][]): void {
    Object.assign(record, Object.fromEntries(fields));
  },
  echo(engine: Engine, handler = "echo"): void {
    engine.notify([handler]);
  },
  media(engine: Engine, media: MediaRecord, channels?: Float32Array[]): void {
    engine.media.deliver(media, channels);
  },
  post(engine: Engine, record: EventRecord, id: number, emitter: number): void {
    const event = new PlayingEvent(engine, engine.emitter(emitter), record, id);
    event.run(() => event.perform(record));
  },
  stop(engine: Engine, id: number, seconds: number): void {
    engine.events.get(id)?.stop(seconds);
  },
  /**
   * Four numbers a move: the emitter, then x, y and z. A move of a sync has the emitter's
   * complement, then the value and an index into `syncs`. Emitter 0 stands for the global level.
   */
  move(engine: Engine, syncs: SyncRecord[], [moves]: Float64Array[]): void {
    for (let at = 0; at < moves.length; at += 4) {
      const id = moves[at];
      if (id < 0) {
        const level = ~id ? engine.emitter(~id) : undefined;
        engine.guard(() => engine.set(syncs[moves[at + 2]], moves[at + 1], level));
        continue;
      }
      const emitter = engine.emitter(id);
      const position = (emitter.position ??= new Float64Array(3));
      for (let axis = 0; axis < 3; axis++) position[axis] = moves[at + 1 + axis];
      emitter.version++;
    }
  },
  /** Its voices keep the emitter, with its last values, until they end. */
  forget(engine: Engine, emitter: number): void {
    engine.emitters.delete(emitter);
  },
};

export type CoreCommand = keyof typeof CORE_COMMANDS;

export function runCommand(engine: Engine, operation: CoreCommand | Unit, values: unknown[]): void {
  const command: Unit["command"] =
    typeof operation === "string" ? CORE_COMMANDS[operation] : operation.command;
  command(engine, ...(values as never[]));
}

/** Returns the function that applies the game thread's messages to an engine. */
export function createInbox(engine: Engine, units: Registry): (message: Message) => void {
  const records: object[] = [];

  // A record can be mentioned before it is defined: the first mention becomes the record.
  const revive = (_: string, value: { $?: number | string } | null): unknown => {
    const reference = value?.$;
    if (typeof reference === "number") return (records[reference] ??= value!);
    // Browsers resolve addModule even when the module throws.
    if (reference && !units[reference]) throw new Error(`The unit ${reference} did not load.`);
    return reference ? units[reference] : value;
  };

  return (message) => {
    for (const [text, payload] of message) {
      engine.guard(() => {
        const [operation, ...values] = JSON.parse(text, revive);
        runCommand(engine, operation, payload ? [...values, payload] : values);
      });
    }
  };
}

import { GLOBAL, MOVE_LENGTH, MOVE_SYNC } from "../link/protocol.ts";
import type { CoreCommand, Message, Reference } from "../link/protocol.ts";
import type { Engine } from "./engine.ts";
import type { EventRecord, MediaRecord, SyncRecord, Unit } from "./interface.ts";
import { anyGiven } from "./linking.ts";
import { PlayingEvent } from "./playing-event.ts";

/** Units' exports, by name. */
export type Registry = Record<string, unknown>;

type LiveUnitCall = [unit: Unit, ...values: unknown[]];

/** A command as the audio thread sees it, with any payload as its last value. */
export type LiveCommand =
  | [name: "post", event: EventRecord, playing: number, emitter: number, performer?: LiveUnitCall]
  | [name: Exclude<CoreCommand[0], "post">, ...values: unknown[]]
  | LiveUnitCall;

const CORE_COMMANDS: Record<CoreCommand[0], Unit["command"]> = {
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
  stop(engine: Engine, id: number, seconds: number): void {
    engine.events.get(id)?.stop(seconds);
  },
  move(engine: Engine, syncs: SyncRecord[], [moves]: Float64Array[]): void {
    for (let at = 0; at < moves.length; at += MOVE_LENGTH) {
      const id = moves[at + 1];
      if (moves[at] === MOVE_SYNC) {
        const level = id === GLOBAL ? undefined : engine.emitter(id);
        engine.guard(() => engine.set(syncs[moves[at + 2]], moves[at + 3], level));
        continue;
      }
      const emitter = engine.emitter(id);
      const position = (emitter.position ??= new Float64Array(3));
      for (let axis = 0; axis < 3; axis++) position[axis] = moves[at + 2 + axis];
      emitter.version++;
    }
  },
  forget(engine: Engine, emitter: number): void {
    engine.emitters.delete(emitter);
  },
};

export function runCommand(engine: Engine, [operation, ...values]: LiveCommand): void {
  const command = (operation as Unit).command ?? CORE_COMMANDS[operation as CoreCommand[0]];
  command(engine, ...(values as never[]));
}

/**
 * Stands for a unit that did not load. The records that mention it are still defined whole, and
 * only what calls it fails, until it comes after all.
 */
function missingUnit(units: Registry, name: string): object {
  const fail = (): never => {
    throw new Error(`The unit ${name} did not load.`);
  };
  return new Proxy({}, { get: (_, key) => (units[name] ? Object(units[name])[key] : fail) });
}

/** Of linked units, only a game's own effect or source can be missing, and only those have this. */
const CAN_BE_MISSING = anyGiven("settingNames");

/** Returns the function that applies the game thread's messages to an engine. */
export function createInbox(engine: Engine, units: Registry): (message: Message) => void {
  const records: object[] = [];

  /** It does its own walk, as `JSON.parse` with a reviver takes several times as long. */
  function revive(value: Reference | null): unknown {
    if (typeof value !== "object" || !value) return value;
    // A record can be mentioned before it is defined: the first mention becomes the record.
    if ("$record" in value) return (records[value.$record] ??= value);
    if ("$unit" in value) {
      return units[value.$unit] ?? (CAN_BE_MISSING && missingUnit(units, value.$unit));
    }
    const parts: Record<string, unknown> = value;
    for (const key in parts) parts[key] = revive(parts[key] as Reference);
    return value;
  }

  return (message) => {
    for (const [text, payload] of message) {
      engine.guard(() => {
        const command = revive(JSON.parse(text)) as unknown[];
        if (payload) command.push(payload);
        runCommand(engine, command as LiveCommand);
      });
    }
  };
}

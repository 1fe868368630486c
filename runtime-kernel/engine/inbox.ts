import type { Message, Reference } from "../link/protocol.ts";
import { commandFor, runCommand, type LiveCommand } from "./commands.ts";
import type { Engine } from "./engine.ts";
import { anyGiven } from "./linking.ts";

/** Units' exports, by name. */
export type Registry = Record<string, unknown>;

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
  /** A command whose code is late waits here, with all that follow it, for a later message. */
  const queue: LiveCommand[] = [];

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

  function decode([text, payload]: Message[0]): void {
    const command = revive(JSON.parse(text)) as LiveCommand;
    if (payload) command.push(payload as never);
    queue.push(command);
  }

  const runNext = (): void => runCommand(engine, queue.shift()!);

  return (message) => {
    for (const entry of message) engine.guard(() => decode(entry));
    while (queue.length) {
      const [operation] = queue[0];
      if (typeof operation === "string" && !commandFor(operation)) return engine.notify(["code"]);
      engine.guard(runNext);
    }
  };
}

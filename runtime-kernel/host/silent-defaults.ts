import unit from "#unit/silent-defaults";
import type { Session } from "./session.ts";

/** By ID. A parameter's record has no name, which would cost every game bytes. */
export type ParameterNames = Record<number, string>;

/**
 * Has the engine warn of posts that only a parameter's default silences. It is for development, so
 * `createAudio` does not import it: a bundler plug-in adds the call.
 */
export function warnOfSilentDefaults(
  { linker, outbox }: Session,
  names: ParameterNames = {},
): void {
  // It goes with the game's first call, as there is no engine to send it to yet.
  outbox.urgent.push([linker.encode([unit, names])[0]]);
}

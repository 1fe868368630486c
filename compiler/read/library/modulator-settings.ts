import type { Modulator } from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { MODULATOR_KEYS, type ModulatorKey } from "./schema/modulators.ts";

type Settings = Partial<Record<ModulatorKey, number>>;

/** How many of a key's units make one of the model's. */
export function unitOf(key: ModulatorKey): number {
  return key.endsWith("Ms") ? 1000 : 1;
}

export function propertiesOf(json: Settings): Modulator["properties"] {
  const given = Object.entries(MODULATOR_KEYS).filter(([, key]) => json[key] !== undefined);
  return Object.fromEntries(given.map(([property, key]) => [property, json[key]! / unitOf(key)]));
}

/** One for each voice, which nothing varies. */
export function modulatorOf(
  id: Id,
  banks: string[],
  kind: Modulator["kind"],
  json: Settings & { trigger?: string; stopsPlayback?: boolean },
): Modulator {
  return {
    id,
    banks,
    kind,
    scope: "voice",
    stopsPlayback: json.stopsPlayback ?? false,
    trigger: json.trigger === "note-off" ? "noteOff" : "play",
    properties: propertiesOf(json),
    randomisers: {},
    rtpcs: [],
    states: [],
  };
}

import type { Id } from "./values.ts";

export type NamedKind =
  | "event"
  | "dialogueEvent"
  | "node"
  | "bus"
  | "device"
  | "plugin"
  | "pluginType"
  | "attenuation"
  | "modulator"
  | "parameter"
  | "stateGroup"
  | "state"
  | "switchGroup"
  | "switch"
  | "trigger"
  | "externalSource"
  | "bank"
  | "media";

/** What the metadata or the Wwise project says of an object. For media, `name` is its source file. */
export interface Description {
  name?: string;
  path?: string;
  notes?: string;
}

export type Descriptions = Map<string, Description>;

/** A state or a switch is keyed by its group too. */
export function descriptionKey(kind: NamedKind, id: Id, group?: Id): string {
  return group === undefined ? `${kind}:${id}` : `${kind}:${group}:${id}`;
}

/** The ID that Wwise gives a name: 32-bit FNV-1 of its UTF-8, with ASCII letters lower-cased. */
export function nameToId(name: string): Id {
  const lowered = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  let hash = 2166136261;
  for (const byte of new TextEncoder().encode(lowered)) hash = Math.imul(hash, 16777619) ^ byte;
  return hash >>> 0;
}

/** An object's name or, where nothing gives one, a stable one made from its kind and ID. */
export function nameOrId(descriptions: Descriptions, kind: NamedKind, id: Id, group?: Id): string {
  return descriptions.get(descriptionKey(kind, id, group))?.name ?? `${kind}_${id}`;
}

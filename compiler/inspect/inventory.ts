import { nameOrId, descriptionKey, type NamedKind } from "../model/names.ts";
import type { Title } from "../model/title.ts";

export interface InventoryEntry {
  id: number;
  name: string;
  path?: string;
  notes?: string;
}

export interface InventoryMedia {
  id: number;
  /** Absent for media that every language shares. */
  language?: string;
  codec: string;
  channels: number;
  sampleRate: number;
  frames: number;
  /** Start and end in frames; the end is exclusive. */
  loop: [number, number] | null;
  /** The audio file that it was made from. */
  source?: string;
  /** The input file that holds it. */
  file: string;
}

/** What a title holds, as `inspect --json` prints it. Every list is sorted by ID. */
export interface Inventory {
  objects: Record<string, number>;
  banks: (InventoryEntry & { languages: string[] })[];
  languages: string[];
  events: (InventoryEntry & { banks: string[] })[];
  dialogueEvents: InventoryEntry[];
  buses: InventoryEntry[];
  parameters: (InventoryEntry & { defaultValue: number; range?: { min: number; max: number } })[];
  stateGroups: (InventoryEntry & { values: InventoryEntry[] })[];
  switchGroups: (InventoryEntry & { values: InventoryEntry[] })[];
  triggers: InventoryEntry[];
  media: InventoryMedia[];
}

export function inventoryOf(title: Title): Inventory {
  const { descriptions } = title;
  const entry = (kind: NamedKind, id: number, group?: number): InventoryEntry => ({
    id,
    name: nameOrId(descriptions, kind, id, group),
    ...descriptions.get(descriptionKey(kind, id, group)),
  });
  const entries = (kind: NamedKind, ids: Iterable<number>, group?: number): InventoryEntry[] =>
    [...ids].map((id) => entry(kind, id, group));
  const groups = (kind: "state" | "switch"): Inventory["stateGroups"] =>
    [...title[`${kind}Groups`].values()].map(({ id, values }) => ({
      ...entry(`${kind}Group`, id),
      values: entries(kind, values, id),
    }));

  return {
    objects: title.objectCounts,
    banks: title.banks
      .map(({ id, name, languages }) => ({ ...entry("bank", id), name, languages }))
      .sort((left, right) => left.id - right.id),
    languages: title.languages,
    events: [...title.events.values()].map(({ id, banks }) => ({ ...entry("event", id), banks })),
    dialogueEvents: entries("dialogueEvent", title.dialogueEvents.keys()),
    buses: entries("bus", title.buses.keys()),
    parameters: [...title.parameters.values()].map(({ id, defaultValue, range }) => ({
      ...entry("parameter", id),
      defaultValue,
      range,
    })),
    stateGroups: groups("state"),
    switchGroups: groups("switch"),
    triggers: entries("trigger", title.triggers),
    media: [...title.media.values()].flat().map(({ id, language, file, audio }) => {
      const { codec, channels, sampleRate, frames, loop } = audio.shape;
      const source = descriptions.get(descriptionKey("media", id))?.name;
      return {
        id,
        language,
        codec,
        channels,
        sampleRate,
        frames,
        loop: loop && [loop.start, loop.end],
        source,
        file,
      };
    }),
  };
}

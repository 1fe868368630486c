import {
  descriptionKey,
  type Description,
  type Descriptions,
  type NamedKind,
} from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import { stateId } from "../bank/parts/syncs.ts";

export interface Subject {
  kind: NamedKind;
  id: Id;
  /** Of a state or a switch. */
  group?: Id;
}

/** A bank that metadata says was generated. */
export interface ListedBank {
  id: Id;
  name: string;
  language?: string;
  events: Id[];
  /** The metadata file that lists it. */
  file: string;
  /** Known only by the name of a .txt file, which may be a stray copy. */
  inferred: boolean;
}

/** MIDI inputs are listed as game parameters, under their controller numbers. */
const LAST_MIDI_INPUT = 255;

/** All that the metadata and the project say. Whatever is said first of an object stands. */
export class Catalogue {
  readonly descriptions: Descriptions = new Map();
  /** Everything that generated metadata lists, with the file that named it first. */
  readonly listed = new Map<string, Subject & { file: string }>();
  readonly banks: ListedBank[] = [];
  readonly languages = new Set<string>();
  /** Media that the metadata files under SFX. */
  readonly sharedMedia = new Set<Id>();
  readonly midiInputNames = new Map<Id, string>();
  /** By the lower-cased name that a converted file has in Wwise's cache. */
  readonly mediaByFileName = new Map<string, Id>();
  /** What Wwise calls each piece of media, for where nothing gives its source file. */
  readonly sourceNames = new Map<Id, string>();
  /** The kind of plug-in that each effect or source is, for where nothing gives that kind's ID. */
  readonly typeNamesByPlugin = new Map<Id, string | undefined>();
  readonly ranges = new Map<Id, { min: number; max: number }>();
  /** States and switches that only the project may know. */
  readonly authoredValues: Subject[] = [];
  defaultLanguage?: string;

  describe({ kind, id, group }: Subject, description: Description): void {
    const key = descriptionKey(kind, id, group);
    const known = this.descriptions.get(key) ?? {};
    for (const field of ["name", "path", "notes"] as const) {
      const text = description[field];
      if (text?.trim()) known[field] ??= text;
    }
    if (Object.keys(known).length > 0) this.descriptions.set(key, known);
  }

  list(given: Subject, description: Description, file: string): void {
    const subject = given.kind === "state" ? { ...given, id: stateId(given.id) } : given;
    if (subject.kind === "parameter" && subject.id <= LAST_MIDI_INPUT) {
      if (description.name) this.midiInputNames.set(subject.id, description.name);
      return;
    }
    const key = descriptionKey(subject.kind, subject.id, subject.group);
    if (!this.listed.has(key)) this.listed.set(key, { ...subject, file });
    this.describe(subject, description);
  }
}

/** Throws, with the cause as its message, on anything but an unsigned 32-bit number. */
export function parseId(text: string | undefined, owner: string): Id {
  const digits = text?.trim() ?? "";
  if (/^\d{1,10}$/.test(digits) && Number(digits) < 2 ** 32) return Number(digits);
  throw new Error(`${owner} has "${digits.slice(0, 40)}" where its ID should be`);
}

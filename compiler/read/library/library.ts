import type { Bus } from "../../model/buses.ts";
import { descriptionKey, nameToId, type NamedKind } from "../../model/names.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import { compareText } from "../input/file.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import { blankBus } from "./blanks.ts";
import { idOf, isNumeric } from "./ids.ts";
import { pathText, type JsonPath, type Problems } from "./problems.ts";
import type { LibraryJson, SfxJson } from "./schema.ts";
import { Syncs } from "./syncs.ts";

export const MASTER_BUS = "Master Audio Bus";

/** Sorted, so that the order of a file's keys changes nothing. */
export function entriesOf<Value>(table: Record<string, Value>): [string, Value][] {
  return Object.entries(table).sort(([left], [right]) => compareText(left, right));
}

/** So that a name such as "constructor" finds only what the file has. */
export function own<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export interface Entry<Value> {
  key: string;
  json: Value;
  path: JsonPath;
}

/** One library while it is being added to a title, which may already hold banks and others. */
export class Library {
  readonly json: LibraryJson;
  readonly title: Title;
  readonly catalogue: Catalogue;
  readonly problems: Problems;
  readonly syncs: Syncs;
  /** The bank that its objects are in: the file's own name. */
  readonly banks: string[];
  readonly sfx: SfxJson;
  readonly sfxPath: JsonPath;
  /** The media that it lists, whether or not the files are there. */
  readonly listedMedia = new Set<Id>();
  /** Buses known only from Carbon's routes, whose gains each sound carries. */
  readonly impliedBuses = new Set<Id>();
  /** Effects and attenuations by content, so that equal ones are one object. */
  readonly shared = new Map<string, Id>();

  constructor(json: LibraryJson, title: Title, catalogue: Catalogue, problems: Problems) {
    this.json = json;
    this.title = title;
    this.catalogue = catalogue;
    this.problems = problems;
    this.banks = [problems.file.replace(/\.json(\.gz)?$/i, "")];
    this.sfx = json.sfx ?? json;
    this.sfxPath = json.sfx ? ["sfx"] : [];
    this.syncs = new Syncs(this);
  }

  /** A table by ID. Names that differ only in case have the same one. */
  index<Value>(table: Record<string, Value>, at: JsonPath): Map<Id, Entry<Value>> {
    const entries = new Map<Id, Entry<Value>>();
    for (const [key, json] of entriesOf(table)) {
      const [id, path] = [idOf(key), [...at, key]];
      if (id === 0 || id >= 2 ** 32) {
        this.problems.error(
          "ERR_OUT_OF_RANGE",
          path,
          `is out of range: an ID is 1 to ${2 ** 32 - 1}.`,
        );
      } else if (entries.has(id)) {
        this.problems.error(
          "ERR_DUPLICATE",
          path,
          `has the same ID as "${entries.get(id)!.key}".`,
          "Rename one.",
        );
      } else entries.set(id, { key, json, path });
    }
    return entries;
  }

  describe(kind: NamedKind, id: Id, key: string, path?: JsonPath, notes?: string): void {
    const name = isNumeric(key) ? undefined : key;
    this.catalogue.describe({ kind, id }, { name, path: path && pathText(path), notes });
  }

  mediaId(ref: string, path: JsonPath): Id {
    const id = idOf(ref);
    if (this.listedMedia.has(id) || this.title.media.has(id) || this.title.midi?.has(id)) return id;
    this.problems.missing(path, "the media", ref, [["media"], ["embeddedMedia"]], () =>
      Object.keys(this.json.media),
    );
    return id;
  }

  /** Carbon's own fields declare a bus by giving its number. A name must be declared somewhere. */
  bus(ref: string, path: JsonPath, declares = false): Bus | undefined {
    const { buses } = this.title;
    const id = idOf(ref);
    if (!buses.has(id) && declares && isNumeric(ref)) {
      buses.set(id, blankBus(id, this.banks, this.masterId()));
      this.impliedBuses.add(id);
    }
    if (buses.has(id)) return buses.get(id);
    const names = (): string[] =>
      [...buses.keys()].flatMap((known) => this.nameOf("bus", known) ?? []);
    return this.problems.missing(path, "the bus", ref, [["buses"], ["busGraph", "buses"]], names);
  }

  masterId(): Id {
    const usual = nameToId(MASTER_BUS);
    const { buses } = this.title;
    return buses.has(usual)
      ? usual
      : ([...buses.values()].find(({ parent }) => !parent)?.id ?? usual);
  }

  /** The device that the master bus goes to. */
  deviceId(): Id {
    return this.title.buses.get(this.masterId())?.device ?? nameToId("System");
  }

  nameOf(kind: NamedKind, id: Id): string | undefined {
    return this.title.descriptions.get(descriptionKey(kind, id))?.name;
  }

  /** Something that the library records as authored, and does not hold. */
  lacks(kind: NamedKind, id: Id, path: JsonPath, what: string): void {
    (this.title.incomplete ??= new Set()).add(descriptionKey(kind, id));
    this.problems.warn(
      "WARN_SETTING_IGNORED",
      path,
      `has ${what}, which the library does not hold.`,
    );
  }
}

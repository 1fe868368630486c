import type { Reference } from "../link/protocol.ts";
import type { Linked } from "../link/records.ts";
import type { UnitCode } from "../link/unit.ts";

/** A record that has been encoded, and what it mentions. */
interface Entry {
  readonly number: number;
  readonly references: Linked[];
  readonly units: UnitCode[];
}

/** Turns commands into JSON, numbering each record on first sight so that it is sent only once. */
export class Linker {
  /** By number. */
  readonly records: Linked[] = [];
  /** Units that have been mentioned and not yet added, dependencies first. */
  readonly newUnits: UnitCode[] = [];
  readonly entries = new Map<Linked, Entry>();
  readonly #units = new Set<UnitCode>();
  readonly #resolved = new Map<() => unknown, unknown>();

  need(unit: UnitCode): void {
    if (this.#units.has(unit)) return;
    this.#units.add(unit);
    for (const needed of unit.needs ?? []) this.need(needed);
    if (!unit.linked) this.newUnits.push(unit);
  }

  /**
   * The definitions of the new records that a command reaches, and then the command. If it throws,
   * none of those records counts as sent.
   */
  encode(command: readonly unknown[]): string[] {
    const { records } = this;
    const known = records.length;
    try {
      const last = this.#stringify(command);
      const texts = [];
      for (let next = known; next < records.length; next++) texts.push(this.#define(records[next]));
      return [...texts, last];
    } catch (error) {
      for (const record of records.splice(known)) this.entries.delete(record);
      throw error;
    }
  }

  /** In development, the newer records that were encoded in place of some. */
  encodedFor?(records: readonly Linked[]): Linked[];

  #define(record: Linked): string {
    const fields = Object.entries(record).filter(([key]) => key !== "preload" && key !== "obtain");
    return this.#stringify(["define", record, fields], this.entries.get(record));
  }

  #stringify(command: readonly unknown[], entry?: Entry): string {
    return JSON.stringify(command, (_, value) => {
      if (typeof value === "function") {
        if (!this.#resolved.has(value)) this.#resolved.set(value, value());
        value = this.#resolved.get(value);
      }
      if (!value?.kind) return value;
      if (value.kind === "unit") {
        this.need(value);
        entry?.units.push(value);
        return { $unit: value.name } satisfies Reference;
      }
      if (!this.entries.has(value)) {
        this.entries.set(value, {
          number: this.records.push(value) - 1,
          references: [],
          units: [],
        });
      }
      entry?.references.push(value);
      return { $record: this.entries.get(value)!.number } satisfies Reference;
    });
  }
}

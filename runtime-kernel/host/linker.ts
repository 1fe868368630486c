import type { Reference } from "../link/protocol.ts";
import type { Linked } from "../link/records.ts";
import type { UnitCode } from "../link/unit.ts";
import { LINKED } from "./development.ts";

/** The fields of a record that go to the engine. */
export function sentFields(record: Linked): [string, unknown][] {
  return Object.entries(record).filter(([key]) => key !== "preload" && key !== "obtain");
}

/** Turns commands into JSON, numbering each record on first sight so that it is sent only once. */
export class Linker {
  /** By number. */
  readonly records: Linked[] = [];
  /** Units that have been mentioned and not yet added, dependencies first. */
  readonly newUnits: UnitCode[] = [];
  readonly #numbers = new Map<Linked, number>();
  readonly #units = new Set<UnitCode>();
  readonly #targets = new Map<object, unknown>();

  need(unit: UnitCode): void {
    if (this.#units.has(unit)) return;
    this.#units.add(unit);
    if (!LINKED) for (const needed of unit.needs ?? []) this.need(needed);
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
      for (let next = known; next < records.length; next++) {
        texts.push(this.#stringify(["define", records[next], sentFields(records[next])]));
      }
      return [...texts, last];
    } catch (error) {
      for (const record of records.splice(known)) this.#numbers.delete(record);
      throw error;
    }
  }

  /** In development, the newer records that were encoded in place of some. */
  encodedFor?(records: readonly Linked[]): Linked[];

  /** What a lazy reference leads to, which is the same each time. Any other value is itself. */
  resolved(value: unknown): unknown {
    if (typeof value !== "function") return value;
    if (!this.#targets.has(value)) this.#targets.set(value, value());
    return this.#targets.get(value);
  }

  #stringify(command: readonly unknown[]): string {
    return JSON.stringify(command, (_, written) => {
      const value = this.resolved(written) as Linked | undefined;
      if (!value?.kind) return value;
      if (value.kind === "unit") {
        this.need(value as UnitCode);
        return { $unit: (value as UnitCode).name } satisfies Reference;
      }
      if (!this.#numbers.has(value)) this.#numbers.set(value, this.records.push(value) - 1);
      return { $record: this.#numbers.get(value)! } satisfies Reference;
    });
  }
}

import { nearest } from "../../../runtime-kernel/link/lookup/nearest.ts";
import {
  diagnostic,
  InputError,
  type Diagnostic,
  type ErrorCode,
  type Particulars,
  type WarningCode,
} from "../../model/diagnostics.ts";

export type JsonPath = readonly PropertyKey[];

/** Each guess at a name reads a whole table. */
const MAX_GUESSES = 100;

/** Such as `sfx.nodes["10"].children[0]`. */
export function pathText(path: JsonPath): string {
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return /^[A-Za-z_$][\w$]*$/.test(String(step))
      ? `.${String(step)}`
      : `[${JSON.stringify(step)}]`;
  });
  return steps.join("").replace(/^\./, "") || "the top level";
}

/** A path, and each that leads to it. */
function holdersOf(path: JsonPath): string[] {
  return Array.from({ length: path.length + 1 }, (_, length) => pathText(path.slice(0, length)));
}

/** What is wrong with one library. Reading goes on past an error, so that one run lists them all. */
export class Problems {
  /** Where the user would find the library. */
  readonly shown: string;
  /** Its name alone, for whatever goes in the report. */
  readonly file: string;
  /** The values that were set aside as invalid. What then seems to be missing is not reported. */
  readonly #setAside = new Set<string>();
  /** Those values, and all that hold one. */
  readonly #damaged = new Set<string>();
  /** For each list, the places of the items that were taken out of it, in rising order. */
  readonly #gaps = new Map<string, number[]>();
  #guesses = 0;
  readonly #found = new Map<string, Diagnostic>();

  constructor(shown: string, file: string) {
    this.shown = shown;
    this.file = file;
  }

  error(code: ErrorCode, path: JsonPath, cause: string, remedy?: string): undefined {
    const message = `${this.shown}: ${pathText(this.#asWritten(path))} ${cause}`;
    this.add(diagnostic(code, message, { file: this.shown, remedy }));
  }

  /** A `severity` is only its default level, so the library is still read whole. */
  warn(code: WarningCode, path: JsonPath, cause: string, particulars?: Particulars): undefined {
    const message = `${this.file}: ${pathText(this.#asWritten(path))} ${cause}`;
    this.add(diagnostic(code, message, { ...particulars, file: this.file }));
  }

  add(found: Diagnostic): void {
    this.#found.set(found.message, found);
  }

  /** Notes values that are all being taken out at once. */
  setAside(paths: JsonPath[]): void {
    for (const path of paths.map((each) => this.#asWritten(each))) {
      this.#setAside.add(pathText(path));
      for (const holder of holdersOf(path)) this.#damaged.add(holder);
      const [list, place] = [pathText(path.slice(0, -1)), path.at(-1)];
      if (typeof place !== "number") continue;
      if (!this.#gaps.has(list)) this.#gaps.set(list, []);
      this.#gaps.get(list)!.push(place);
    }
    for (const gaps of this.#gaps.values()) gaps.sort((left, right) => left - right);
  }

  /** Whether something at or under `path`, or holding it, was set aside. */
  isDamaged(given: JsonPath): boolean {
    if (this.#setAside.size === 0) return false;
    const path = this.#asWritten(given);
    return (
      this.#damaged.has(pathText(path)) || holdersOf(path).some((each) => this.#setAside.has(each))
    );
  }

  /** `tables` are where the thing should have been, and `known` is what could have been meant. */
  missing(
    path: JsonPath,
    what: string,
    ref: string,
    tables: JsonPath[],
    known: () => Iterable<string>,
  ): undefined {
    if (tables.some((table) => this.isDamaged([...table, ref]))) return;
    const guesses = !/^\d+$/.test(ref) && this.#guesses++ < MAX_GUESSES;
    const guess = guesses && nearest(ref, known(), Math.round(ref.length / 3));
    const looksAlike = guess && guess.normalize() === ref.normalize();
    const remark = looksAlike
      ? " Their accents are encoded differently: copy one over the other."
      : "";
    const hint = guess ? `Did you mean "${guess}"?${remark}` : undefined;
    this.error(
      "ERR_MISSING_REFERENCE",
      path,
      `names ${what} "${ref}", which is not in ${pathText(tables[0])}.`,
      hint,
    );
  }

  /** The errors so far, then the warnings. */
  refusal(): InputError {
    const rank = ({ severity }: Diagnostic): number => Number(severity !== "error");
    return new InputError(
      [...this.#found.values()].sort((left, right) => rank(left) - rank(right)),
    );
  }

  /** The warnings. Throws them with the errors, if there are any. */
  finish(): Diagnostic[] {
    const all = [...this.#found.values()];
    if (all.some(({ code }) => code.startsWith("ERR_"))) throw this.refusal();
    return all;
  }

  /** A path in what is left of the library, as it is in the file. */
  #asWritten(path: JsonPath): JsonPath {
    const written: PropertyKey[] = [];
    for (let step of path) {
      if (typeof step === "number") {
        for (const gap of this.#gaps.get(pathText(written)) ?? []) if (gap <= step) step++;
      }
      written.push(step);
    }
    return written;
  }
}

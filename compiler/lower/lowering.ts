import type { DiagnosticCode } from "../model/diagnostics.ts";
import type { Audio, ConversionOptions, ConvertedMedia } from "../model/media.ts";
import { descriptionKey, type Description, type NamedKind } from "../model/names.ts";
import type { Node } from "../model/nodes.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { Declaration, Lazy, type Code, type DeclarationHead, type Problem } from "./code.ts";

export interface LowerOptions {
  conversion?: ConversionOptions;
  /** Lowers only these events. What folds still depends on the whole title. */
  events?: ReadonlySet<Id>;
  /** Stands in for `audio.convert`, so that a caller can remember results between compiles. */
  convert?: (audio: Audio, options: ConversionOptions) => Promise<ConvertedMedia>;
  onProgress?: (done: number, total: number) => void;
}

/** The object that a diagnostic is about. */
export interface Place {
  kind: NamedKind;
  id: Id;
  banks?: readonly string[];
}

const KIND_WORDS: Partial<Record<NamedKind, string>> = {
  node: "object",
  plugin: "plug-in",
  dialogueEvent: "dialogue event",
  stateGroup: "state group",
  switchGroup: "switch group",
};

/**
 * The state of one lowering. Work is driven by demand from the events, so what no event reaches is
 * never lowered, and each problem is charged to whatever was being lowered when it was found.
 */
export class Lowering {
  readonly title: Title;
  readonly options: LowerOptions;
  /** The files of `media/`, by name. */
  readonly mediaFiles = new Map<string, Uint8Array>();
  readonly problems = new Map<string, Problem>();
  readonly #memos = new Map<string, { value: unknown; problems: Set<Problem> }>();
  readonly #declarations = new Map<string, Declaration>();
  readonly #lazy: (() => void)[] = [];
  readonly #deferred: (() => Promise<void>)[] = [];
  #charged = new Set<Problem>();

  constructor(title: Title, options: LowerOptions) {
    this.title = title;
    this.options = options;
  }

  /** The constant for `head`, lowered the first time that it is asked for. */
  declare(head: DeclarationHead, lower: (declaration: Declaration) => Code): Declaration {
    const key = `${head.role}:${head.id}`;
    let declaration = this.#declarations.get(key);
    if (!declaration) {
      const created = (declaration = new Declaration(head));
      this.#declarations.set(key, created);
      created.value = this.#charging(created.problems, () => {
        if (head.place) this.checkWhole(head.place);
        return lower(created);
      });
    }
    return declaration;
  }

  /** Works a value out once. Every caller is charged with its problems. */
  memo<Value>(key: string, compute: () => Value): Value {
    let memo = this.#memos.get(key);
    if (!memo) {
      const problems = new Set<Problem>();
      memo = { value: this.#charging(problems, compute), problems };
      this.#memos.set(key, memo);
    }
    for (const problem of memo.problems) this.#charged.add(problem);
    return memo.value as Value;
  }

  /** A reference to something that may lead back here. It is lowered later. */
  lazy(lower: () => Declaration): Lazy {
    const lazy = new Lazy();
    this.#lazy.push(() => (lazy.target = lower()));
    return lazy;
  }

  /** Slow work, such as converting media, that sets a declaration's value at the end. */
  defer(work: () => Promise<void>): void {
    this.#deferred.push(work);
  }

  async finish(): Promise<void> {
    for (const resolve of this.#lazy) resolve();
    for (const [index, work] of this.#deferred.entries()) {
      await work();
      this.options.onProgress?.(index + 1, this.#deferred.length);
    }
  }

  /** Something authored will not be performed. `predicate` continues a sentence about `place`. */
  cannot(code: DiagnosticCode, place: Place, predicate: string): undefined {
    this.#raise(code, place, predicate, true);
  }

  /** Worth knowing, though all that was authored is performed. */
  warn(code: DiagnosticCode, place: Place, predicate: string): undefined {
    this.#raise(code, place, predicate, false);
  }

  /** Lowers the support of whatever reaches an object that was not read whole. */
  checkWhole(place: Place): void {
    if (!this.title.incomplete?.has(descriptionKey(place.kind, place.id))) return;
    this.cannot("WARN_SETTING_IGNORED", place, "is played without some of its settings.");
  }

  describe(kind: NamedKind, id: Id, group?: Id): Description {
    return this.title.descriptions.get(descriptionKey(kind, id, group)) ?? {};
  }

  /** Such as `object "Laser" (123) in bank Main`. */
  label({ kind, id, banks }: Place): string {
    const { name, path } = this.describe(kind, id);
    const words = (path ?? name) ? `"${path ?? name}" (${id})` : id;
    return `${KIND_WORDS[kind] ?? kind} ${words}${banks?.length ? ` in bank ${banks[0]}` : ""}`;
  }

  /** The head of a constant that stands for one Wwise object. */
  headOf(role: string, type: string, place: Place): DeclarationHead {
    const { name, notes } = this.describe(place.kind, place.id);
    return {
      role,
      type,
      id: place.id,
      name,
      place,
      doc: [`${capitalised(this.label(place))}.`, notes],
    };
  }

  /** A node and those above it that the banks hold, nearest first. */
  lineage(node: Node): Node[] {
    const nodes = [];
    for (let at: Node | undefined = node; at; at = this.title.nodes.get(at.parent ?? 0))
      nodes.push(at);
    return nodes;
  }

  /** The nearest node, itself or above, that overrides a group of settings. */
  overrider(node: Node, group: keyof Node): Node | undefined {
    return this.lineage(node).find((candidate) => candidate[group] !== undefined);
  }

  #raise(code: DiagnosticCode, place: Place, predicate: string, lowersSupport: boolean): void {
    const message = `${capitalised(this.label(place))} ${predicate}`;
    const key = code + message;
    if (!this.problems.has(key)) {
      const object = { kind: place.kind, id: place.id };
      const diagnostic = {
        severity: "warning" as const,
        code,
        message,
        bank: place.banks?.[0],
        object,
      };
      this.problems.set(key, { diagnostic, lowersSupport });
    }
    this.#charged.add(this.problems.get(key)!);
  }

  #charging<Value>(problems: Set<Problem>, compute: () => Value): Value {
    const outer = this.#charged;
    this.#charged = problems;
    const value = compute();
    this.#charged = outer;
    return value;
  }
}

export function placeOf(kind: NamedKind, object: { id: Id; banks: readonly string[] }): Place {
  return { kind, id: object.id, banks: object.banks };
}

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

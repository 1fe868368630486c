import { diagnostic, type Particulars, type WarningCode } from "../model/diagnostics.ts";
import { FileMap } from "../cache/file-map.ts";
import type { Event } from "../model/events.ts";
import { descriptionKey } from "../model/names.ts";
import type { Title } from "../model/title.ts";
import type { Id } from "../model/values.ts";
import { suggestedName } from "./analysis/names.ts";
import { Survey, type Place } from "./analysis/survey.ts";
import type { Code } from "./code/call.ts";
import { Declaration, Lazy, type Expression } from "./code/expression.ts";
import type { DeclarationHead, DeclaredTypes, Loss, Problem, TypeName } from "./code/head.ts";
import type { Kernel } from "./code/kernel.ts";
import { runAhead } from "./run-ahead.ts";
import { Ledger } from "./ledger.ts";
import type { LowerOptions } from "./options.ts";

/**
 * The four kinds of object that can lead to more of their own kind. Their parts reach them through
 * the `Lowering`, so that a title's recursion is no circle of imports.
 */
export interface Lowerers {
  event(lowering: Lowering, event: Event): Declaration<Kernel.Event>;
  node(lowering: Lowering, id: Id): Declaration<Kernel.Node>;
  bus(lowering: Lowering, id: Id): Declaration<Kernel.Bus>;
  modulator(lowering: Lowering, id: Id, owner: Place): Declaration<Kernel.Sync> | undefined;
}

/**
 * The state of one lowering. Work is driven by demand from the events, so what no event reaches is
 * never lowered, and each problem is charged to whatever was being lowered when it was found.
 */
export class Lowering extends Survey {
  readonly options: LowerOptions;
  /** The files of `media/`, by name. */
  readonly mediaFiles: Map<string, Uint8Array> = new FileMap();
  /** The media that something needs and the title lacks. */
  readonly missingMedia = new Set<Id>();
  readonly #ledger = new Ledger();
  readonly problems = this.#ledger.problems;
  readonly #lowerers: Lowerers;
  readonly #declarations = new Map<string, Declaration>();
  readonly #lazy: (() => void)[] = [];
  readonly #deferred: (() => Promise<() => void>)[] = [];

  constructor(title: Title, options: LowerOptions, lowerers: Lowerers) {
    super(title);
    this.options = options;
    this.#lowerers = lowerers;
  }

  event(event: Event): Declaration<Kernel.Event> {
    return this.#lowerers.event(this, event);
  }

  node(id: Id): Declaration<Kernel.Node> {
    return this.#lowerers.node(this, id);
  }

  bus(id: Id): Declaration<Kernel.Bus> {
    return this.#lowerers.bus(this, id);
  }

  modulator(id: Id, owner: Place): Declaration<Kernel.Sync> | undefined {
    return this.#lowerers.modulator(this, id, owner);
  }

  /** The constant for `head`, lowered the first time that it is asked for. */
  declare<Type extends TypeName>(
    head: DeclarationHead<Type>,
    lower: (declaration: Declaration) => NoInfer<Code<DeclaredTypes[Type]>>,
  ): Declaration<DeclaredTypes[Type]> {
    return this.#declare(head, (declaration) => lower(declaration) as Expression);
  }

  /** A constant that is a function, which makes its value anew at each call. */
  declareFactory<Type extends TypeName>(
    head: DeclarationHead<Type>,
    lower: () => NoInfer<Code<DeclaredTypes[Type]>>,
  ): Declaration<() => DeclaredTypes[Type]> {
    return this.#declare({ ...head, factory: true }, () => lower() as Expression);
  }

  /**
   * A constant that waits for slow work, such as converting media. At the end, several `work`s run
   * at once, and then each `lower` in the order of declaring, so only that may change anything.
   */
  declareDeferred<Type extends TypeName, Result>(
    head: DeclarationHead<Type>,
    work: () => Promise<Result>,
    lower: (result: Result, declaration: Declaration) => NoInfer<Code<DeclaredTypes[Type]>>,
  ): Declaration<DeclaredTypes[Type]> {
    return this.#declare(head, (declaration) => {
      this.#deferred.push(async () => {
        const result = await work();
        return () => void (declaration.value = lower(result, declaration) as Expression);
      });
      return undefined;
    });
  }

  /** Works a value out once. Every caller is charged with its problems. */
  override memo<Value>(key: string, compute: () => Value): Value {
    const { value, problems } = super.memo(key, () => {
      const found = new Set<Problem>();
      return { value: this.#ledger.charging(found, compute), problems: found };
    });
    this.#ledger.charge(problems);
    return value;
  }

  /** A reference to something that may lead back here. It is lowered later. */
  lazy<Value>(lower: () => Declaration<Value>): Lazy<Value> {
    const lazy = new Lazy<Value>();
    this.#lazy.push(() => (lazy.target = lower()));
    return lazy;
  }

  async finish(): Promise<void> {
    for (const resolve of this.#lazy) resolve();
    await runAhead(this.#deferred, this.options.concurrency ?? 1, (settle, index) => {
      settle();
      this.options.onProgress?.(index + 1, this.#deferred.length);
    });
  }

  /** A sound or an action will not be performed. `predicate` continues a sentence about `place`. */
  silenced(code: WarningCode, place: Place, predicate: string, more?: Particulars): undefined {
    this.#raise(code, place, predicate, more, "sound");
  }

  /** An effect, a curve or a setting will be left out. */
  cannot(code: WarningCode, place: Place, predicate: string, more?: Particulars): undefined {
    this.#raise(code, place, predicate, more, "effect");
  }

  /** Worth knowing, though all that was authored is performed. */
  warn(code: WarningCode, place: Place, predicate: string): undefined {
    this.#raise(code, place, predicate);
  }

  /** Lowers the support of whatever reaches an object that was not read whole. */
  checkWhole(place: Place): void {
    if (!this.title.incomplete?.has(descriptionKey(place.kind, place.id))) return;
    this.cannot("WARN_SETTING_IGNORED", place, "is played without some of its settings.");
  }

  /** The head of a constant that stands for one Wwise object. */
  headOf<Type extends TypeName>(role: string, type: Type, place: Place): DeclarationHead<Type> {
    const { name, notes } = this.describe(place.kind, place.id);
    return {
      role,
      type,
      id: place.id,
      name: suggestedName(this, place),
      place: { ...place, name },
      doc: [`${capitalised(this.label(place))}.`, notes],
    };
  }

  #declare<Value>(
    head: DeclarationHead,
    lower: (declaration: Declaration) => Expression,
  ): Declaration<Value> {
    const key = `${head.role}:${head.id}`;
    if (!this.#declarations.has(key)) {
      const created = new Declaration(head);
      this.#declarations.set(key, created);
      created.value = this.#ledger.charging(created.problems, () => {
        if (head.place) this.checkWhole(head.place);
        return lower(created);
      });
    }
    return this.#declarations.get(key) as Declaration<Value>;
  }

  #raise(
    code: WarningCode,
    place: Place,
    predicate: string,
    more?: Particulars,
    loses?: Loss,
  ): void {
    const { kind, id, banks } = place;
    const fault = `${capitalised(this.label(place))} ${predicate}`;
    const particulars = { bank: banks?.[0], object: { kind, id }, ...more };
    this.#ledger.raise({ diagnostic: diagnostic(code, fault, particulars), loses });
  }
}

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

import type { Emitter, Engine, Holder } from "../../engine/index.ts";
import type { OffsetProperty } from "../../link/actions/set-property.ts";
import { Offset } from "./offset.ts";

/** An emitter, or the engine for what is global. */
export type Owner = Emitter | Engine;

/** V8 allocates to look up a number of more than 30 bits. */
const keyOf = (id: number): number => id & 0x3fffffff;

/** Holds offsets by owner and ID, and drops each once it is back at 0. */
export class OffsetStore {
  readonly #engine: Engine;
  readonly #byOwner = new Map<Owner, Map<number, Offset[]>>();
  readonly #moving = new Map<Offset, Owner>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get empty(): boolean {
    return !this.#byOwner.size;
  }

  owners(): Owner[] {
    return [...this.#byOwner.keys()];
  }

  has(owner: Owner): boolean {
    return this.#byOwner.has(owner);
  }

  all(owner: Owner): Offset[] {
    return [...(this.#byOwner.get(owner)?.values() ?? [])].flat();
  }

  find(owner: Owner, { kind, id }: Holder, property: string): Offset | undefined {
    const offsets = this.#byOwner.get(owner)?.get(keyOf(id!));
    if (!offsets) return undefined;
    for (const offset of offsets) {
      if (offset.id === id && offset.kind === kind && offset.property === property) return offset;
    }
    return undefined;
  }

  value(owner: Owner, holder: Holder, property: string): number {
    return this.find(owner, holder, property)?.at(this.#engine.now) ?? 0;
  }

  ensure(owner: Owner, kind: string, id: number, property: OffsetProperty): void {
    if (this.find(owner, { kind, id }, property)) return;
    const byId = this.#byOwner.get(owner) ?? new Map<number, Offset[]>();
    this.#byOwner.set(owner, byId);
    byId.set(keyOf(id), [...(byId.get(keyOf(id)) ?? []), new Offset(kind, id, property)]);
  }

  /** Call it after moving an offset. */
  moved(owner: Owner, offset: Offset): void {
    this.#moving.set(offset, owner);
    owner.version++;
  }

  /** Before each block, has voices and buses follow whatever is moving. */
  advance(): void {
    this.#moving.forEach(this.#follow);
  }

  /** Drops the offsets of disposed emitters on which nothing plays any more. */
  sweep(): void {
    const { emitters, events } = this.#engine;
    const disposed = new Set(
      this.owners().filter((owner) => "id" in owner && emitters.get(owner.id) !== owner),
    );
    if (disposed.size) for (const { emitter } of events) disposed.delete(emitter);
    for (const owner of disposed) this.#byOwner.delete(owner);
  }

  readonly #follow = (owner: Owner, offset: Offset): void => {
    owner.version++;
    if (!offset.hasArrived(this.#engine.now)) return;
    this.#moving.delete(offset);
    const byId = this.#byOwner.get(owner);
    if (offset.goal || !byId) return;
    const key = keyOf(offset.id);
    const others = byId.get(key)!.filter((other) => other !== offset);
    if (others.length) byId.set(key, others);
    else byId.delete(key);
    if (!byId.size) this.#byOwner.delete(owner);
  };
}

import type { Emitter, Engine, Holder } from "../../engine/index.ts";
import type { OffsetProperty } from "../../link/actions/set-property.ts";
import { Offset } from "./offset.ts";

/** An emitter, or the engine for what is global. */
export type Owner = Emitter | Engine;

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
    const offsets = this.#byOwner.get(owner)?.get(id!);
    if (!offsets) return undefined;
    for (const offset of offsets) {
      if (offset.kind === kind && offset.property === property) return offset;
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
    byId.set(id, [...(byId.get(id) ?? []), new Offset(kind, id, property)]);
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
    if (disposed.size) for (const { emitter } of events.values()) disposed.delete(emitter);
    for (const owner of disposed) this.#byOwner.delete(owner);
  }

  readonly #follow = (owner: Owner, offset: Offset): void => {
    owner.version++;
    if (!offset.hasArrived(this.#engine.now)) return;
    this.#moving.delete(offset);
    const byId = this.#byOwner.get(owner);
    if (offset.goal || !byId) return;
    const others = byId.get(offset.id)!.filter((other) => other !== offset);
    if (others.length) byId.set(offset.id, others);
    else byId.delete(offset.id);
    if (!byId.size) this.#byOwner.delete(owner);
  };
}

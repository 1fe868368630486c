import type { Engine, Level, SyncRecord } from "../../engine/index.ts";

export type { Level };

/** The value that a level would have if it had none of its own. */
export function inherited(engine: Engine, sync: SyncRecord, level: Level): number {
  if (!level) return sync.defaultValue ?? 0;
  return storedAt(engine, sync, "emitter" in level ? level.emitter : undefined);
}

export function storedAt(engine: Engine, sync: SyncRecord, level: Level): number {
  return (level ?? engine).values.get(sync.key) ?? inherited(engine, sync, level);
}

/** Stores a level's own value or, given none, removes it so that the level above shows through. */
export function settle(
  engine: Engine,
  sync: SyncRecord,
  value: number | undefined,
  level: Level,
): void {
  engine.store(sync, value as number, level);
  if (value === undefined) (level ?? engine).values.delete(sync.key);
}

export interface Motion {
  readonly parameter: SyncRecord;
  readonly level: Level;
}

/** Parameters on the move, at most one motion for each at each level, advanced before each block. */
export class Motions<Kind extends Motion> {
  readonly #engine: Engine;
  readonly #all = new Set<Kind>();
  readonly #byLevel = new WeakMap<object, Map<string, Kind>>();

  constructor(engine: Engine, advance: (motion: Kind) => void) {
    this.#engine = engine;
    engine.observe({ beforeBlock: () => this.#all.forEach(advance) });
  }

  get(parameter: SyncRecord, level: Level): Kind | undefined {
    return this.#byLevel.get(level ?? this.#engine)?.get(parameter.key);
  }

  add(motion: Kind): void {
    const owner = motion.level ?? this.#engine;
    this.cancel(motion.parameter, motion.level);
    if (!this.#byLevel.has(owner)) this.#byLevel.set(owner, new Map());
    this.#byLevel.get(owner)!.set(motion.parameter.key, motion);
    this.#all.add(motion);
  }

  cancel(parameter: SyncRecord, level: Level): void {
    this.#all.delete(this.get(parameter, level)!);
    this.#byLevel.get(level ?? this.#engine)?.delete(parameter.key);
  }
}

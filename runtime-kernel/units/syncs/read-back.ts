import type { Engine, SyncRecord } from "../../engine/index.ts";

/** Emitter 0 is the global level, which also stands in for an emitter or event that is gone. */
export function command(
  engine: Engine,
  sync: SyncRecord,
  [kind, id]: ["event" | "emitter", number],
  request: number,
): void {
  const event = kind === "event" ? engine.playingEvent(id) : undefined;
  const emitter = event?.emitter ?? (id ? engine.emitters.get(id) : undefined);
  engine.notify([
    "value",
    request,
    engine.read(sync, emitter && { engine, emitter, event, stale: false }),
  ]);
}

import type { Engine, SyncRecord } from "../../engine/index.ts";
import type { CurveShape } from "../../link/records.ts";
import { createFirstValues } from "./first-values.ts";
import { moveParameter } from "./parameter-motion.ts";

/** Emitter 0 is the global level. A value of null resets. */
export function command(
  engine: Engine,
  parameter: SyncRecord,
  [kind, id]: ["event" | "emitter", number],
  value: number | null,
  {
    seconds = 0,
    curve,
    bypassRamp,
  }: { seconds?: number; curve?: CurveShape; bypassRamp?: boolean },
): void {
  engine.use(createFirstValues).delete(id);
  const level = kind === "event" ? engine.playingEvent(id) : id ? engine.emitter(id) : undefined;
  if (id && !level) return;
  const options = { bypassesRamp: bypassRamp };
  moveParameter(
    engine,
    parameter,
    level,
    value ?? undefined,
    engine.frames(seconds),
    curve,
    options,
  );
}

import { PlayingEvent, type Level, type SyncRecord } from "../../engine/index.ts";
import type { Journal } from "./journal.ts";
import { groupValue } from "./objects.ts";

/** Notes each state and switch. One that a parameter drives stores nothing, so it is read. */
export function watchGroups(journal: Journal): void {
  const { engine } = journal;
  const driven = new WeakMap<object, Map<string, number>>();

  /** Undefined while its parameter moves within one step. */
  function nextStep(sync: SyncRecord, level: Level): number | undefined {
    const subject =
      level instanceof PlayingEvent ? level : level && { engine, emitter: level, stale: false };
    const value = engine.read(sync, subject);
    const seen = driven.get(level ?? engine) ?? new Map<string, number>();
    if (seen.get(sync.key) === value) return undefined;
    driven.set(level ?? engine, seen.set(sync.key, value));
    return value;
  }

  engine.observe({
    valueChanged(sync, level) {
      if (sync.kind !== "stateGroup" && sync.kind !== "switchGroup") return;
      const value =
        "parameter" in sync ? nextStep(sync, level) : ((level ?? engine).values.get(sync.key) ?? 0);
      if (value === undefined) return;
      journal.note("set", undefined, { cause: { values: [groupValue(sync, value)] } });
    },
  });
}

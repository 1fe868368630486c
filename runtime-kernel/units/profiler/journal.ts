import type { Engine, Playback } from "../../engine/index.ts";
import type { Happening } from "../../link/profiler/reports.ts";
import { timeOf } from "./objects.ts";

/** Sends what happens to the game thread. */
export class Journal {
  enabled = true;
  readonly engine: Engine;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  note(type: Happening["type"], playback?: Playback, details?: Partial<Happening>): void {
    if (!this.enabled) return;
    const happening: Happening = {
      time: timeOf(this.engine),
      type,
      event: playback?.event.record.name,
      node: playback?.parent && playback.node.id,
      ...details,
    };
    this.engine.notify(["happening", happening]);
  }
}

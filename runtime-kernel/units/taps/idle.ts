import type { Engine } from "../../engine/index.ts";

/** Notifies once, when nothing is playing and the buses' tails have ended. */
export function command(engine: Engine, handler: string): void {
  const unobserve = engine.observe({
    beforeBlock() {
      if (engine.events.length || engine.voices.length || engine.output.fed) return;
      unobserve();
      engine.notify([handler]);
    },
  });
}

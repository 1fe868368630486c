import type { Engine } from "../../engine/index.ts";

/** Notifies once, when nothing is playing and the buses' tails have ended. */
export function command(engine: Engine, handler: string): void {
  let told = false;
  engine.blockHooks.push(() => {
    if (told || engine.events.size || engine.voices.length || engine.output.fed) return;
    told = true;
    engine.notify([handler]);
  });
}

import type { Engine, Playback } from "../../engine/index.ts";

function createWatchers(engine: Engine): Set<() => void> {
  const watchers = new Set<() => void>();
  engine.observe({
    beforeBlock: () => {
      for (const watcher of watchers) watcher();
    },
  });
  return watchers;
}

/** Calls `watcher` before each block, until the playback ends. */
export function watch(playback: Playback, watcher: () => void): void {
  const watchers = playback.engine.use(createWatchers).add(watcher);
  playback.cleanUps.push(() => watchers.delete(watcher));
}

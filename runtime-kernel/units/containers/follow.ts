import type { BusRecord, Engine, Playback } from "../../engine/index.ts";
import { joinBus } from "./join-bus.ts";
import { watch } from "./watch.ts";

/** Some values are computed, and change without being stored; others must be followed at once. */
function createChecks(engine: Engine): Set<() => void> {
  const checks = new Set<() => void>();
  engine.observe({
    valueChanged: () => {
      for (const check of checks) check();
    },
  });
  return checks;
}

/**
 * Keeps a playback open until it is stopped or broken. Calls `update` now, and again whenever a
 * game sync may have changed. A paused one catches up when it resumes.
 */
export function follow(playback: Playback, bus: BusRecord | undefined, update: () => void): void {
  const { engine, emitter } = playback;
  let broken = false;
  let updating = false;
  let version = -1;
  const lives = (): boolean => !broken && !playback.stopping;

  function check(): void {
    const latest = engine.version + emitter.version;
    if (updating || !lives() || playback.clock.isHalted) return;
    if (latest === version && !playback.stale) return;
    version = latest;
    playback.stale = false;
    updating = true;
    engine.guard(update, playback);
    updating = false;
  }

  function stopFollowing(): void {
    broken = true;
    playback.settle();
  }
  playback.setPlayer({ holdsOpen: lives, hasMore: lives, break: stopFollowing });
  playback.continuous = true;
  joinBus(playback, bus);

  const checks = engine.use(createChecks).add(check);
  playback.cleanUps.push(() => checks.delete(check));
  watch(playback, check);
  check();
}

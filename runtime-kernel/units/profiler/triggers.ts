import type { Cause } from "../../link/profiler/reports.ts";
import { musicOf } from "../music/music.ts";
import { createTriggerListeners } from "../music/trigger.ts";
import type { Journal } from "./journal.ts";

/** Notes each trigger that plays no stinger. */
export function watchTriggers(journal: Journal): void {
  const { engine } = journal;
  const listeners = engine.use(createTriggerListeners);
  listeners.push((trigger, emitter) => {
    const music = [...musicOf(engine).conductors].map(({ playback }) => playback);
    const reached = music.filter((playback) => !emitter || playback.emitter === emitter);
    if (!reached.length) {
      const lacks = music.length ? "musicOnEmitter" : "music";
      journal.note("unanswered", undefined, { cause: { trigger, lacks } });
    }
    // Stingers explain themselves, but they listen only once some music has had any.
    if (listeners.length > 1) return;
    for (const playback of reached) engine.explain(playback, { trigger, lacks: "stinger" });
  });
  engine.observe({
    explained(playback, cause: Cause) {
      if (cause.lacks) journal.note("unanswered", playback, { cause });
    },
  });
}

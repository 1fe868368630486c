import type { Engine } from "../../engine/index.ts";
import type { EngineProfile } from "../../link/profiler/reports.ts";
import { watchChoices } from "./choices.ts";
import { watchGroups } from "./groups.ts";
import { Journal } from "./journal.ts";
import { Meters } from "./meters.ts";
import { Monitor } from "./monitor.ts";
import { musicProfiles } from "./music.ts";
import { timeOf } from "./objects.ts";
import { watchPosts } from "./posts.ts";
import { watchTriggers } from "./triggers.ts";
import { VoiceList } from "./voice-list.ts";
import { VoiceWatch } from "./voice-watch.ts";

interface Instruments {
  journal: Journal;
  voices: VoiceList;
  meters: Meters;
  monitor: Monitor;
}

/** Its stages stay on voices and buses, so it is never taken out again: it only falls idle. */
function install(engine: Engine): Instruments {
  const journal = new Journal(engine);
  const meters = new Meters(engine);
  const monitor = new Monitor(engine);
  watchPosts(journal);
  watchGroups(journal);
  watchChoices(journal);
  watchTriggers(journal);
  new VoiceWatch(journal);
  for (const subject of [...engine.voices, ...engine.mixer.buses]) monitor.add(subject);
  engine.observe({
    attached: (voice) => monitor.add(voice),
    busCreated: (bus) => monitor.add(bus),
  });
  return { journal, voices: new VoiceList(journal, monitor), meters, monitor };
}

export function command(
  engine: Engine,
  verb: "start" | "stop" | "snapshot" | "monitor",
  muted: number[] = [],
  soloed: number[] = [],
): void {
  const { journal, voices, meters, monitor } = engine.use(install);
  if (verb === "snapshot") {
    const profile: EngineProfile = {
      time: timeOf(engine),
      ...voices.read(),
      buses: meters.read(),
      music: musicProfiles(engine),
      load: meters.load,
    };
    return engine.notify(["snapshot", profile]);
  }
  if (verb !== "monitor") journal.enabled = meters.enabled = verb === "start";
  monitor.set(muted, soloed);
}

import type { Engine, Voice } from "../../engine/index.ts";
import type { HeardSound } from "../../node/heard-sound.ts";

function fileOf({ sampler }: Voice): string | undefined {
  const media = sampler?.shape as { file?: string; chunks?: { file: string }[] } | undefined;
  return (media?.chunks?.[0] ?? media)?.file;
}

/** Adds an entry for each voice as it first sounds, and completes it when the voice ends. */
export function keepLog(engine: Engine, log: HeardSound[]): void {
  engine.observe({
    entered(voice) {
      if (voice.state !== "active") return;
      const entry: HeardSound = {
        event: voice.event.record.name,
        sound: voice.node.id,
        media: fileOf(voice),
        startTime: engine.now / engine.sampleRate,
      };
      // Voices render one after another, so a later one may have started sooner.
      let index = log.length;
      while (index && log[index - 1].startTime > entry.startTime) index--;
      log.splice(index, 0, entry);
      voice.cleanUps.push(() => {
        entry.endTime = engine.now / engine.sampleRate;
      });
    },
  });
}

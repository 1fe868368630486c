import type { Engine, PlayingEvent, Voice } from "../../engine/index.ts";

function createSilencer(engine: Engine): (event: PlayingEvent) => void {
  const missed = new WeakSet<PlayingEvent>();
  const refuse = (voice: Voice): void => {
    if (missed.has(voice.event) && !voice.continuous) voice.stop(0, undefined, "refused");
  };
  engine.voiceHooks.push(refuse);
  return (event) => {
    missed.add(event);
    engine.voices.forEach(refuse);
  };
}

/** Takes away the one-shot sounds of events, now and later. Their music and other actions hold. */
export function command(engine: Engine, ids: number[]): void {
  for (const id of ids) {
    const event = engine.events.get(id);
    if (event) engine.use(createSilencer)(event);
  }
}

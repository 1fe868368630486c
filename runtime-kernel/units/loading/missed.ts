import type { Engine, Voice } from "../../engine/index.ts";

function refuse(voice: Voice): void {
  // Streamed media is long, like a song, so it is still worth starting.
  const isOneShot = !voice.continuous && !Object(voice.sampler?.shape).chunks;
  if (isOneShot && voice.event.values.has("missed")) voice.stop(0, undefined, "refused");
}

/** Takes away the one-shot sounds of events, now and later. Their music and other actions hold. */
export function command(engine: Engine, ids: number[]): void {
  for (const id of ids) engine.events.get(id)?.values.set("missed", 1);
  for (const voice of engine.voices) refuse(voice);
  engine.use(() => engine.voiceHooks.push(refuse), refuse);
}

// A one-shot that is posted while the context stands still belongs to a moment that has gone by the
// time that it runs. All of them would then sound at once, so the host has them dropped.
import type { Engine, PlayingEvent, Voice } from "../engine/index.ts";

function refuseIfOneShot(voice: Voice): void {
  // Streamed media is long, like a song, so it is still worth starting.
  const isOneShot = !voice.continuous && !Object(voice.sampler?.shape).chunks;
  if (isOneShot) voice.stop(0, undefined, "refused");
}

/** The events whose later one-shots, such as delayed ones, are refused as they start. */
function createDropped(engine: Engine): WeakSet<PlayingEvent> {
  const dropped = new WeakSet<PlayingEvent>();
  engine.observe({
    admitting: (voice) => {
      if (dropped.has(voice.event)) refuseIfOneShot(voice);
    },
  });
  return dropped;
}

/** Takes away the one-shot sounds of playing events. Their loops, music and other actions hold. */
export function command(engine: Engine, ids: number[]): void {
  const dropped = engine.use(createDropped);
  for (const id of ids) {
    const event = engine.playingEvent(id);
    if (event) dropped.add(event);
  }
  for (const voice of engine.voices) if (dropped.has(voice.event)) refuseIfOneShot(voice);
}

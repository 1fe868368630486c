import { Voice, type Engine, type Playback } from "../../engine/index.ts";

function positionOf(playback: Playback): number | undefined {
  if (playback.player.position) return playback.player.position();
  if (playback instanceof Voice && playback.sampler) {
    const { sampler } = playback;
    return sampler.frameAt(sampler.position) / sampler.shape.sampleRate;
  }
  return [...playback.children].map(positionOf).find((position) => position !== undefined);
}

export function command(engine: Engine, playing: number, handler: string): void {
  const event = engine.playingEvent(playing);
  engine.notify([handler, event && positionOf(event)]);
}

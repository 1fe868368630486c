import { Voice, type Engine } from "../../engine/index.ts";
import type { Controllable } from "../actions/controllable.ts";

function positionOf(playback: Controllable): number | undefined {
  if (playback.position) return playback.position();
  if (playback instanceof Voice && playback.sampler) {
    const { sampler } = playback;
    return sampler.frameAt(sampler.position) / sampler.shape.sampleRate;
  }
  return [...playback.children].map(positionOf).find((position) => position !== undefined);
}

export function command(engine: Engine, playing: number, handler: string): void {
  const event = engine.events.get(playing);
  engine.notify([handler, event && positionOf(event)]);
}

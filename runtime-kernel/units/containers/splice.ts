import type { Sampler, Voice } from "../../engine/index.ts";

export interface Ending {
  /** Seconds of media by which the last step passed the end. */
  readonly overshoot: number;
  /** Each channel's last sample. */
  readonly behind: readonly number[];
}

export function endingOf(sampler: Sampler): Ending {
  const { position, length, channels, shape } = sampler;
  return {
    overshoot: (position - length) / shape.sampleRate,
    behind: Array.from({ length: channels }, (_, channel) => sampler.sampleAt(length - 1, channel)),
  };
}

/** Starts a sampler between frames, where the last left off, with that one's end behind it. */
export function takeOver(sampler: Sampler, { overshoot, behind }: Ending): void {
  sampler.position += overshoot * sampler.shape.sampleRate;
  sampler.moved?.();
  sampler.before = behind;
}

/** Passes an ended voice's filters to the next, with their state. */
export function keepFilters(voice: Voice, last: Voice): void {
  const { dry, lowPass, highPass } = last.outlet;
  const filters = lowPass || highPass || dry.lowPass || dry.highPass;
  if (!filters || !last.ended || dry.destination !== voice.outlet.dry.destination) return;
  voice.outlet.dry.continueFrom(dry);
}

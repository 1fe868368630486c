import type { MediaRecord, Sampler, Voice } from "../../engine/index.ts";

/** Lets the interpolator see past the end of a sampler's media, into the media that follows. */
export function lookAhead(sampler: Sampler, following: () => MediaRecord | undefined): void {
  const sampleAt = sampler.sampleAt.bind(sampler);
  sampler.sampleAt = (position, channel): number => {
    const beyond = position - sampler.length;
    const media = beyond >= 0 && following();
    if (!media) return sampleAt(position, channel);
    return sampler.engine.media.decoded.get(media)?.[channel]?.[beyond] ?? 0;
  };
}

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
  const sampleAt = sampler.sampleAt.bind(sampler);
  sampler.sampleAt = (position, channel): number =>
    position < 0 ? (behind[channel] ?? 0) : sampleAt(position, channel);
}

/** Passes an ended voice's way into its bus to the next, so that its filters keep their state. */
export function keepFilters(voice: Voice, last: Voice): void {
  const { dry, lowPass, highPass } = last.outlet;
  const filters = lowPass || highPass || dry.lowPass || dry.highPass;
  if (!filters || !last.ended || dry.destination !== voice.outlet.dry.destination) return;
  dry.rest();
  Object.assign(voice.outlet, { dry }).connections[0] = dry;
}

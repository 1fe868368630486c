import { KERNEL_REACH, type Sampler, type Voice } from "../../engine/index.ts";

export interface Ending {
  /** Seconds of media by which the last step passed the end. */
  readonly overshoot: number;
  /** Each channel's last frames. */
  readonly behind: Float32Array[];
}

export function endingOf(sampler: Sampler): Ending {
  const { position, length, channels, shape } = sampler;
  const endOf = (channel: number): Float32Array =>
    new Float32Array(KERNEL_REACH).map((_, at) =>
      sampler.sampleAround(length - KERNEL_REACH + at, channel),
    );
  return {
    overshoot: (position - length) / shape.sampleRate,
    behind: Array.from({ length: channels }, (_, channel) => endOf(channel)),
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

import { Voice, type Playback } from "../../engine/index.ts";

/** Output frames for which a voice's media plays from `position`, at its present pitch. */
function framesFrom({ sampler, speed, engine }: Voice, position: number): number {
  const step = (speed * sampler!.shape.sampleRate) / engine.sampleRate;
  return Math.ceil((sampler!.length - position) / step);
}

/** How long until the last of a playback's sources ends; Infinity while that is unknown. */
export function framesLeft(playback: Playback): number {
  if (playback.clock.isHalted) return Infinity;
  const { progress } = playback.player;
  if (progress) return progress.made ? progress.left() : Infinity;
  if (playback instanceof Voice) {
    const { sampler } = playback;
    return sampler?.position ? framesFrom(playback, sampler.position) : Infinity;
  }
  let frames = playback.tasks.size || playback.player.hasMore?.() ? Infinity : 0;
  for (const child of playback.children) frames = Math.max(frames, framesLeft(child));
  return frames;
}

/** The whole length of the longest source that a playback is sounding. */
export function framesInAll(playback: Playback): number {
  const { progress } = playback.player;
  if (progress) return progress.made + progress.left();
  if (playback instanceof Voice) return framesFrom(playback, 0);
  let frames = 0;
  for (const child of playback.children) frames = Math.max(frames, framesInAll(child));
  return frames;
}

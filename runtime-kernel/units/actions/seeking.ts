import { Voice, type Playback, type Sampler } from "../../engine/index.ts";
import { crossfadeJump } from "./seek-crossfade.ts";
import { onceBegun } from "./subtree.ts";

export interface Seek {
  /** Seconds, or a fraction of 1 when `relative`. */
  readonly position: number;
  readonly relative?: boolean;
  readonly snapsToMarker?: boolean;
}

/** Frames from a position to the nearest marker of the same pass. */
function toNearestMarker(sampler: Sampler, position: number): number {
  const frame = sampler.frameAt(position);
  const distances = sampler.shape.markers?.map(([marker]) => marker - frame) ?? [];
  return distances.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
}

function seekVoice(voice: Voice, sampler: Sampler, seek: Seek): void {
  const { shape, length } = sampler;
  const whole = length < Infinity ? length : shape.frames;
  let position = Math.round(seek.position * (seek.relative ? whole : shape.sampleRate));
  if (seek.snapsToMarker && position < length) position += toNearestMarker(sampler, position);
  if (!(position < length)) return voice.stop();
  crossfadeJump(voice);
  sampler.position = position;
  sampler.moved?.();
}

function isSeekable({ player, parent }: Playback): boolean {
  return !player.unseekable && (!parent || isSeekable(parent));
}

export function seekPlayback(playback: Playback, seek: Seek): void {
  if (!isSeekable(playback)) return;
  const { player } = playback;
  if (player.seek) return player.seek(seek.position, !!seek.relative, !!seek.snapsToMarker);
  if (playback instanceof Voice && playback.sampler) seekVoice(playback, playback.sampler, seek);
  onceBegun(playback, () => seekPlayback(playback, seek));
  // A child that is sought past its end can start the next, which must play from its start.
  for (const child of Array.from(playback.children)) seekPlayback(child, seek);
}

import { clamp } from "./numbers.ts";
import { Smoother } from "./smoother.ts";

/** The most frames that a unit is given at once. */
export const BLOCK = 128;

export function createBlock(channels: number): Float32Array[] {
  return Array.from({ length: channels }, () => new Float32Array(BLOCK));
}

/** Writes the mean of one or two channels. */
export function downmix(channels: Float32Array[], mono: Float32Array, frames: number): void {
  const left = channels[0];
  const right = channels[channels.length - 1];
  for (let frame = 0; frame < frames; frame++) mono[frame] = (left[frame] + right[frame]) / 2;
}

export function copySamples(from: Float32Array, to: Float32Array, frames: number): void {
  // `set` is quicker, but for less than the whole it would need a view, which is allocated.
  if (frames === from.length) to.set(from);
  else for (let frame = 0; frame < frames; frame++) to[frame] = from[frame];
}

export function copyBlock(from: Float32Array[], to: Float32Array[], frames: number): void {
  for (let channel = 0; channel < to.length; channel++) {
    copySamples(from[channel], to[channel], frames);
  }
}

/** Adds as many channels as `to` has. */
export function addBlock(from: Float32Array[], to: Float32Array[], frames: number): void {
  for (let channel = 0; channel < to.length; channel++) {
    const source = from[channel];
    const target = to[channel];
    for (let frame = 0; frame < frames; frame++) target[frame] += source[frame];
  }
}

/** Scales `to` by its gain, and adds `from` by its own, if it has one. It may spoil `from`. */
export function blendBlock(
  to: Float32Array[],
  toGain: Smoother,
  from: Float32Array[],
  fromGain: Smoother | undefined,
  frames: number,
): void {
  if (toGain.remaining || fromGain?.remaining) {
    toGain.scale(to, frames);
    fromGain?.scale(from, frames);
    return addBlock(from, to, frames);
  }
  const kept = toGain.value;
  const added = fromGain ? fromGain.value : 1;
  for (let channel = 0; channel < to.length; channel++) {
    const source = from[channel];
    const target = to[channel];
    for (let i = 0; i < frames; i++) target[i] = target[i] * kept + source[i] * added;
  }
}

export function multiplySamples(samples: Float32Array, gains: Float32Array, frames: number): void {
  for (let frame = 0; frame < frames; frame++) samples[frame] *= gains[frame];
}

/** Blends each side of a stereo signal into the other, in place. Mono passes unchanged. */
export class SideBlend {
  /** Left to left, right to left, left to right, right to right. */
  readonly #gains: Smoother[];

  constructor(sampleRate: number) {
    this.#gains = Array.from({ length: 4 }, () => new Smoother(sampleRate));
  }

  /** At 180 degrees the sides stay apart, and at 0 they are the same. Keeps uncorrelated power. */
  setSpread(degrees: number): void {
    const angle = (Math.PI / 4) * (1 - clamp(degrees, 0, 180) / 180);
    this.set(Math.cos(angle), Math.sin(angle), Math.sin(angle), Math.cos(angle));
  }

  set(leftToLeft: number, rightToLeft: number, leftToRight: number, rightToRight: number): void {
    this.#gains[0].set(leftToLeft);
    this.#gains[1].set(rightToLeft);
    this.#gains[2].set(leftToRight);
    this.#gains[3].set(rightToRight);
  }

  process(channels: Float32Array[], frames: number): void {
    if (channels.length < 2) return;
    const gains = this.#gains;
    // Where nothing crosses, each side is whole.
    if (!gains[1].peak() && !gains[2].peak()) return;
    const lefts = channels[0];
    const rights = channels[1];
    let gliding = 0;
    for (let index = 0; index < 4; index++) gliding = Math.max(gliding, gains[index].remaining);
    for (let frame = 0; frame < gliding && frame < frames; frame++) {
      const left = lefts[frame];
      const right = rights[frame];
      lefts[frame] = left * gains[0].next() + right * gains[1].next();
      rights[frame] = left * gains[2].next() + right * gains[3].next();
    }
    const leftToLeft = gains[0].value;
    const rightToLeft = gains[1].value;
    const leftToRight = gains[2].value;
    const rightToRight = gains[3].value;
    for (let frame = gliding; frame < frames; frame++) {
      const left = lefts[frame];
      const right = rights[frame];
      lefts[frame] = left * leftToLeft + right * rightToLeft;
      rights[frame] = left * leftToRight + right * rightToRight;
    }
  }
}

// What the effects' descriptions of loops share. Being no module of its own, it has no default.
import { f32, f32x4, repeat, type I32, type Value } from "../../../../build/simd/index.ts";
import { FLUSH_BELOW } from "../numbers.ts";

/** Loops are given places and counts in floats. */
export function inBytes(...floats: I32[]): I32[] {
  return floats.map((count) => count.shiftLeft(2));
}

/** Four frames or one. The arithmetic reads the same, so both go by the type of four. */
export type Frames = Value<"f32x4">;

export function flush(frames: Frames): Frames {
  return frames.where(frames.abs().ge(FLUSH_BELOW), 0);
}

/** The coefficients come highest power first. */
export function polynomial(x: Frames, [highest, ...others]: number[]): Frames {
  return others.reduce((sum, next) => sum.mul(x).add(next), f32x4.of(highest));
}

export interface Stride {
  readonly isSingle: boolean;
  /** The frames at this step, of the buffer at `address`. */
  load(address: I32): Frames;
  store(address: I32, frames: Frames): void;
  /** One number from memory, for each of the frames. */
  number(address: I32): Frames;
}

/** Steps through `size` bytes four frames at a time, and through what is left one at a time. */
export function eachFrame(size: I32, body: (stride: Stride) => void): void {
  const stride = (isSingle: boolean, at: I32): Stride => {
    const kind = (isSingle ? f32 : f32x4) as typeof f32x4;
    return {
      isSingle,
      load: (address) => kind.load(address.add(at)),
      store: (address, frames) => frames.store(address.add(at)),
      number: (address) => (isSingle ? kind.load(address) : kind.loadSplat(address)),
    };
  };
  const whole = size.and(-16);
  repeat(0, whole, 16, (at) => body(stride(false, at)));
  repeat(whole, size, 4, (at) => body(stride(true, at)));
}

import type { CurveShape } from "../link/records.ts";

export const BLOCK_FRAMES = 128;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Wwise limits levels to ±200 dB; the floor is silence. */
export function decibelsToGain(decibels: number): number {
  return decibels > -200 ? 10 ** (Math.min(decibels, 200) / 20) : 0;
}

/** How far along its rise a segment of this shape is at `t`, both from 0 to 1. */
export function shaped(shape: CurveShape | undefined, t: number): number {
  switch (shape) {
    case "log3":
      return 1 - (1 - t) ** 3;
    case "sine":
      return Math.sin((Math.PI * t) / 2);
    case "log1":
      return (t * (3 - t)) / 2;
    case "invertedS":
      return t < 0.5 ? Math.sin(Math.PI * t) / 2 : 1 - Math.sin(Math.PI * t) / 2;
    case "sCurve":
      return (1 - Math.cos(Math.PI * t)) / 2;
    case "exp1":
      return (t * (1 + t)) / 2;
    case "reciprocalSine":
      return 1 - Math.cos((Math.PI * t) / 2);
    case "exp3":
      return t ** 3;
    case "constant":
      return 0;
    default:
      return t;
  }
}

/** As many as 7.1 has. */
export const MAX_CHANNELS = 8;

export function blockBuffers(channels: number): Float32Array[] {
  return Array.from({ length: channels }, () => new Float32Array(BLOCK_FRAMES));
}

export function stereoBuffers(frames = BLOCK_FRAMES): Float32Array[] {
  return [new Float32Array(frames), new Float32Array(frames)];
}

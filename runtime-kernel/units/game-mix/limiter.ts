import { decibelsToGain, type Engine } from "../../engine/index.ts";

/** `ceiling` is in dB. None turns the limiter off. */
export function command({ mixer: { limiter } }: Engine, ceiling: number | null): void {
  limiter.setCeiling(ceiling === null ? Infinity : decibelsToGain(ceiling));
}

import unit from "#unit/simd/enable";
import type { Audio } from "./handles.ts";

/**
 * Resamples, filters and mixes in WebAssembly SIMD from now on, for a game with many voices. Where
 * the browser or the page's policy refuses that, it reports `WARN_NO_SIMD` and plays on.
 */
export function enableSimd(audio: Audio): void {
  audio.session.send([unit]);
}

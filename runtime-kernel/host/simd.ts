import unit from "#unit/simd/enable";
import { check } from "./checks.ts";
import { AUDIO } from "./handle-rules.ts";
import type { Audio } from "./handles.ts";

/**
 * Resamples, filters and mixes in WebAssembly SIMD from now on, for a game with many voices. Where
 * the browser or the page's policy refuses that, it reports `WARN_NO_SIMD` and plays on.
 */
export function enableSimd(audio: Audio): void {
  check("enableSimd", "audio", audio, AUDIO);
  const { session } = audio;
  const enable = (): void => session.send([unit, true]);
  // A file that does not come has been reported.
  if (unit.fetchCode) unit.fetchCode(session as never, unit).then(enable, () => {});
  else enable();
}

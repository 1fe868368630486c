import unit from "#unit/simd/enable";
import { check } from "./checks.ts";
import { AUDIO } from "./handle-rules.ts";
import type { Audio } from "./handles.ts";

/**
 * Starts WebAssembly SIMD now, which an engine otherwise does after its first sound. Where the
 * browser or the page's policy refuses that, it reports `WARN_NO_SIMD` and plays on.
 */
export function enableSimd(audio: Audio): void {
  check("enableSimd", "audio", audio, AUDIO);
  const { session } = audio;
  const enable = (): void => session.send([unit, true]);
  const fail = ({ message }: Error): void => session.warnOnce("WARN_NO_SIMD", message);
  if (unit.fetchCode) unit.fetchCode(session as never, unit).then(enable, fail);
  else enable();
}

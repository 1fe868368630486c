import unit from "#unit/loading/budget";
import { check, numberFrom } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";
import { within } from "../numbers.ts";

/**
 * While more than `bytes` of decoded audio are held, evicts what was loaded on demand, least
 * recently played first. What `load` brought, and what is playing, always stay. By default,
 * 64 MB are held beside what `load` brought.
 */
export function setMemoryBudget(audio: Audio, bytes: number): void {
  check("setMemoryBudget", "audio", audio, AUDIO);
  check("setMemoryBudget", "bytes", bytes, numberFrom(0, Infinity));
  audio.session.send([unit, within(bytes)]);
}

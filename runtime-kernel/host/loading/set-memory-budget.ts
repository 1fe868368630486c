import unit from "#unit/loading/budget";
import type { Audio } from "../handles.ts";

/**
 * While more than `bytes` of decoded audio are held, evicts what was loaded on demand, least
 * recently played first. What `load` brought, and what is playing, always stay. By default,
 * 64 MB are held beside what `load` brought.
 */
export function setMemoryBudget(audio: Audio, bytes: number): void {
  if (!(bytes >= 0)) throw new RangeError(`A memory budget is 0 bytes or more, not ${bytes}.`);
  audio.session.send([unit, bytes]);
}

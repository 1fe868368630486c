import unit from "#unit/game-mix/limiter";
import type { Audio } from "../handles.ts";

export interface LimiterOptions {
  /** The level that no sample passes, from -60 to 0 dB: -1 by default. */
  readonly ceiling?: number;
}

/** Sets the ceiling of the output's limiter, or turns it off. An engine starts with it on, at 0 dB. */
export function setLimiter(audio: Audio, enabled: boolean, options: LimiterOptions = {}): void {
  const { ceiling = -1 } = options;
  if (!(ceiling >= -60 && ceiling <= 0)) {
    throw new RangeError(`A limiter's ceiling is from -60 to 0 dB, not ${ceiling}.`);
  }
  audio.session.send([unit, enabled ? ceiling : null]);
}

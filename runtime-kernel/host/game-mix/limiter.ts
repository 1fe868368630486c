import unit from "#unit/game-mix/limiter";
import { BOOLEAN, check, checkOptions, numberFrom } from "../checks.ts";
import { AUDIO } from "../handle-rules.ts";
import type { Audio } from "../handles.ts";

export interface LimiterOptions {
  /** The level that no sample passes, from -60 to 0 dB: -1 by default. */
  readonly ceiling?: number;
}

/** Sets the ceiling of the output's limiter, or turns it off. An engine starts with it on, at 0 dB. */
export function setLimiter(audio: Audio, enabled: boolean, options: LimiterOptions = {}): void {
  check("setLimiter", "audio", audio, AUDIO);
  check("setLimiter", "enabled", enabled, BOOLEAN);
  checkOptions("setLimiter", options, { ceiling: numberFrom(-60, 0) });
  const { ceiling = -1 } = options;
  audio.session.send([unit, enabled ? ceiling : null]);
}

import type { Live, Voice } from "../../engine/index.ts";
import type { ProjectLimit } from "../../link/limits/project-limit.ts";

/**
 * Every event ships this, so it knows only the plain case: with equal priorities the older voices
 * win. Once anything has brought in the arbiter, that applies the limit.
 */
export function attach({ instanceLimit: limit }: Live<ProjectLimit>, voice: Voice): void {
  const { engine } = voice;
  if (engine.arbitrated || engine.voices.filter((other) => !other.closed).length <= limit) return;
  engine.explain?.(voice, { limit });
  voice.stop(0, undefined, "refused");
}

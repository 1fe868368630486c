import type { Engine, Holder, Voice } from "../../engine/index.ts";

export function featureOf(holder: Holder, kind: string): Holder | undefined {
  return (holder.features as readonly Holder[] | undefined)?.find((each) => each.kind === kind);
}

/** Calls back with each voice that is playing, and each that starts from now on. */
export function forEveryVoice(engine: Engine, attached: (voice: Voice) => unknown): void {
  for (const voice of engine.voices) if (!voice.ended) attached(voice);
  engine.observe({ attached });
}

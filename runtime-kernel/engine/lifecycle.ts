import type { Voice } from "./voice.ts";

export type VoiceState =
  "created" | "scheduled" | "active" | "releasing" | "finished" | "failed" | "disposed";

export const LEGAL_TRANSITIONS: Readonly<Record<VoiceState, readonly VoiceState[]>> = {
  created: ["scheduled", "finished", "failed"],
  scheduled: ["active", "finished", "failed"],
  active: ["releasing", "finished", "failed"],
  releasing: ["finished", "failed"],
  finished: ["disposed"],
  failed: ["disposed"],
  disposed: [],
};

/**
 * Gives a voice a slot in its pool, or refuses it. This is the backstop behind authored limits.
 * When the pool is full it takes the slot of the oldest finished voice, else of the oldest
 * releasing one, else, for a one-shot, of the oldest of all. The two pools never evict each other.
 */
export function claimSlot(voice: Voice): void {
  const { engine, continuous } = voice;
  const { oneShotVoices = 192, continuousVoices = 64 } = engine.options;
  const size = continuous ? continuousVoices : oneShotVoices;
  const pool = engine.pools[+continuous];

  if (pool.size >= size) {
    // A virtual voice can wait for a slot.
    if (voice.virtual) return;
    const held = [...pool];
    const victim =
      held.find((other) => other.ended) ??
      held.find((other) => other.stopping) ??
      (continuous ? undefined : held[0]);
    engine.report(
      "WARN_VOICE_LIMIT",
      `All ${size} ${continuous ? "continuous" : "one-shot"} voices are in use: one was ${victim ? "evicted" : "refused"}.`,
      victim ?? voice,
    );
    if (!victim) return voice.stop(0, undefined, "refused");
    pool.delete(victim);
    victim.stop();
  }
  pool.add(voice);
}

import type { Live, PlayingEvent } from "../../engine/index.ts";
import type { BypassSettings, EffectAction } from "../../link/mixing/effect-actions.ts";
import { createReplacements, slotKey } from "./slot-overrides.ts";

function bypass({ bypassed, global }: BypassSettings, key: string, event: PlayingEvent): void {
  const { engine, emitter } = event;
  if (global) {
    // A global action undoes those of single emitters, even of disposed ones that still play.
    for (const { values } of engine.emitters.values()) values.delete(key);
    for (const playing of engine.events) playing.emitter.values.delete(key);
  }
  const { values } = global ? engine : emitter;
  if (bypassed === undefined) values.delete(key);
  else values.set(key, +bypassed);
}

export function act(action: Live<EffectAction>, event: PlayingEvent): void {
  const { engine } = event;
  const replacements = engine.use(createReplacements);
  for (const owner of action.owners) {
    for (const slot of action.slots) {
      const key = slotKey(owner, slot);
      if (action.sets === "bypass") bypass(action, key, event);
      else if (action.effect === undefined) replacements.delete(key);
      else replacements.set(key, action.effect);
    }
  }
  engine.version++;
}

import type { Voice } from "../../engine/index.ts";
import type { HostedEffect } from "../mixing/hosted-effect.ts";
import type { Slot } from "../mixing/slot.ts";

/** Keeps a voice's insert effects alive, so that they go on in the next voice of a chain. */
export class EffectRelay {
  readonly #slots: Slot[] = [];
  /** By slot, once they have been handed over. */
  #effects: (HostedEffect | undefined)[] = [];

  /** Make it before the voice begins. */
  constructor(voice: Voice & { slotMade?(slot: Slot): void }, last?: EffectRelay) {
    const inherited = last ? last.#effects : [];
    voice.slotMade = (slot): void => {
      const effect = inherited[this.#slots.length];
      if (effect && effect.record === slot.hosted?.record) slot.hosted = effect;
      this.#slots.push(slot);
    };
  }

  /** Call it within the voice's last read. Each effect takes only the frames made, and has no tail. */
  handOver(made: number): void {
    this.#effects = this.#slots.map((slot) => {
      const effect = slot.active;
      if (!effect) return undefined;
      const { process } = effect;
      effect.process = (buffers): void => {
        effect.process = process;
        if (made) effect.process(buffers, made);
        effect.tail = 0;
        // Or the voice's end would clear it.
        slot.hosted = undefined;
      };
      return effect;
    });
  }
}

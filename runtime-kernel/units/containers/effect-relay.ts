import type { Voice } from "../../engine/index.ts";
import { createHeirs } from "../mixing/inserts.ts";
import type { Slot } from "../mixing/slot.ts";

/** Keeps a voice's insert effects alive, so that they go on in the next voice of a chain. */
export class EffectRelay {
  /** By record. */
  readonly #slots = new Map<object, Slot>();

  /** Make it before the voice begins. */
  constructor(voice: Voice, last?: EffectRelay) {
    voice.engine.use(createHeirs).set(voice, (record, fresh) => {
      const offered = last && last.#slots.get(record);
      const slot = offered?.lastFrames === undefined ? fresh : offered;
      slot.lastFrames = undefined;
      this.#slots.set(record, slot);
      return slot;
    });
  }

  /** Call it within the voice's last read. */
  handOver(made: number): void {
    for (const slot of this.#slots.values()) slot.lastFrames = made;
  }
}

import type { SlotHeir } from "../mixing/inserts.ts";
import type { Slot } from "../mixing/slot.ts";

/** Keeps a voice's insert effects alive, so that they go on in the next voice of a chain. */
export class EffectRelay {
  /** By record. */
  readonly #slots = new Map<object, Slot>();
  /** Puts a slot that has been handed over back to work. */
  readonly #handedOver = new Map<object, () => Slot>();

  /** Make it before the voice begins. */
  constructor(voice: SlotHeir, last?: EffectRelay) {
    const offered = last && last.#handedOver;
    voice.inheritSlot = (record, fresh): Slot => {
      const slot = offered?.get(record)?.() ?? fresh;
      this.#slots.set(record, slot);
      return slot;
    };
  }

  /** Call it within the voice's last read. Each slot takes only the frames made, and has no tail. */
  handOver(made: number): void {
    for (const [record, slot] of this.#slots) {
      const { process, tail } = slot;
      slot.process = (buffers): void => {
        if (made) process.call(slot, buffers, made);
      };
      slot.tail = (): number => 0;
      this.#handedOver.set(record, () => Object.assign(slot, { process, tail }));
    }
  }
}

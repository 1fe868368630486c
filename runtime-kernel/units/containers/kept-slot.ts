import type { Voice } from "../../engine/index.ts";
import type { Slot } from "../mixing/slot.ts";

export interface SlotHeir extends Voice {
  inheritSlot?(record: object, fresh: Slot): Slot;
}

/** An insert effect that outlives its voice, to go on in the next one of a chain. */
export class KeptSlot {
  readonly slot: Slot;
  /** While it is being handed over: the frames of the last read that belong to the old voice. */
  cut?: number;

  constructor(slot: Slot) {
    this.slot = slot;
    const process = slot.process.bind(slot);
    const tail = slot.tail.bind(slot);
    slot.process = (buffers, frames): void => {
      if (this.cut !== 0) process(buffers, this.cut ?? frames);
    };
    slot.tail = (): number => (this.cut === undefined ? tail() : 0);
  }
}

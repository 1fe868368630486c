import { BLOCK_FRAMES } from "../../engine/index.ts";
import type { Bus, Holder, SourceStage, Voice } from "../../engine/index.ts";
import { createBusEndings } from "./bus-endings.ts";
import { Slot, type Inserts, type SlotRecord } from "./slot.ts";

/**
 * A bus that wakes after a longer sleep than this makes its effects afresh. A compressor would
 * otherwise go on from its last cut, and a delay from the echoes at which its tail was ended.
 */
const SLEEP_SECONDS = 0.05;

/** By voice: how one in a sample-accurate chain takes over slots from the voice before it. */
export function createHeirs(): WeakMap<Voice, (record: SlotRecord, fresh: Slot) => Slot> {
  return new WeakMap();
}

/** Runs an effect on a source, and goes on after the source ends for as long as its tail. */
function stageOf(slot: Slot): SourceStage {
  const used: Float32Array[] = [];
  /** Frames of tail left; undefined until the input ends. */
  let tail: number | undefined;
  return {
    waits: (input) => input.waiting || slot.waiting,
    read(input, buffers, frames, speed): number {
      const effect = slot.active;
      if (effect?.changesLength) return effect.pull(input, buffers, frames, speed);
      const made = tail === undefined ? input.read(buffers, frames, speed) : 0;
      if (!effect) return made;

      for (let channel = 0; channel < input.channels; channel++) {
        used[channel] = buffers[channel].fill(0, made, frames);
      }
      slot.process(used, frames);
      if (made === frames) return frames;
      // A change of settings can shorten a tail, but does not restart it.
      tail = Math.min(tail ?? Infinity, slot.tail());
      const rung = Math.min(frames - made, tail);
      tail -= rung;
      return made + rung;
    },
  };
}

export function attach(inserts: Inserts, voice: Voice, holder: Holder): void {
  // A bus's effects run once on its sum, not on each voice that it carries.
  if (holder.kind === "bus") return;
  const inherit = voice.engine.use(createHeirs).get(voice);
  for (const record of inserts.chain) {
    const fresh = new Slot(inserts, record, voice, voice.source.channels);
    // An effect that pulls its own input is tied to this voice's.
    const slot = (!fresh.hosted?.changesLength && inherit?.(record, fresh)) || fresh;
    slot.voice = voice;
    voice.outlet.stages.add("settings", () => slot.update());
    voice.addSourceStage("effects", stageOf(slot));
    voice.cleanUps.push(() => {
      // One that ends by itself has run its tail, or handed the slot on.
      if (voice.stopping) slot.hosted?.retire();
      else if (slot.voice === voice && slot.lastFrames === undefined) slot.hosted?.clear();
    });
  }
}

export function attachToBus(inserts: Inserts, bus: Bus): void {
  const { engine } = bus;
  const buffers = bus.buffers.slice(0, inserts.channels);
  const slots = inserts.chain.map((record) => new Slot(inserts, record, bus, buffers.length));
  const sleep = engine.frames(SLEEP_SECONDS);
  let lastRun = 0;
  let wasFed = false;

  for (const slot of slots) bus.outlet.stages.add("settings", () => slot.update());
  engine.use(createBusEndings).set(bus, () => {
    for (const slot of slots) slot.hosted?.clear();
  });
  bus.stages.add("effects", () => {
    const { now } = engine;
    const waking = now - lastRun > sleep;
    let end = now;
    for (const { active } of slots) {
      // A convolution has nothing left by then, and is costly to make.
      if (waking && !active?.record.response) active?.clear();
      // Working out a tail can allocate, so it waits until the input has ended.
      if (!bus.fed) end += active?.tail ?? 0;
      active?.process(buffers, BLOCK_FRAMES);
    }
    if (bus.fed) bus.ringsUntil = now + BLOCK_FRAMES;
    else bus.ringsUntil = wasFed ? end : Math.min(bus.ringsUntil, end);
    wasFed = bus.fed;
    lastRun = now;
  });
}

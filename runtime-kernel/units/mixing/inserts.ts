import { BLOCK_FRAMES } from "../../engine/index.ts";
import type { Bus, Live, PluginUnit, Voice, VoiceSource } from "../../engine/index.ts";
import type { InsertsSettings } from "../../link/mixing/inserts.ts";
import { LiveSettings, pluginContext } from "./plugin-host.ts";
import { Slot, type SlotRecord } from "./slot.ts";

type Inserts = Live<InsertsSettings>;

/** Runs an effect on a source, and goes on after the source ends for as long as its tail. */
function throughSlot(input: VoiceSource, slot: Slot): VoiceSource {
  const { channels } = input;
  const used: Float32Array[] = [];
  /** Frames of tail left; undefined until the input ends. */
  let tail: number | undefined;
  return {
    channels,
    get waiting(): boolean {
      return input.waiting || slot.waiting;
    },
    read(buffers: Float32Array[], frames: number, speed: number): number {
      const made = tail === undefined ? input.read(buffers, frames, speed) : 0;
      for (let channel = 0; channel < channels; channel++) {
        used[channel] = buffers[channel].fill(0, made, frames);
      }
      slot.process(used, frames);
      if (made === frames) return frames;
      tail = Math.min(tail ?? Infinity, Math.ceil(slot.tail()));
      const rung = Math.min(frames - made, tail);
      tail -= rung;
      return made + rung;
    },
  };
}

function throughLengthEffect(input: VoiceSource, record: SlotRecord, voice: Voice): VoiceSource {
  const settings = new LiveSettings(record.settings, record, voice);
  const context = pluginContext(voice, input.channels);
  const effect = (record.unit as PluginUnit<object>).createLengthEffect!(
    context,
    settings.current,
    input,
  );
  voice.outlet.stages.push(() => {
    if (settings.refresh()) effect.update(settings.current);
  });
  return {
    channels: effect.channels,
    get waiting(): boolean {
      return !!input.waiting;
    },
    read: (buffers, frames, speed) => effect.read(buffers, frames, speed),
  };
}

export function attach(inserts: Inserts, voice: Voice, holder: object): void {
  // A bus's effects run once on its sum, not on each voice that it carries.
  if (holder !== voice.node) return;
  for (const record of inserts.chain) {
    if ("createLengthEffect" in record.unit) {
      voice.source = throughLengthEffect(voice.source, record, voice);
    } else {
      const slot = new Slot(record, voice, voice.source.channels);
      voice.outlet.stages.push(() => slot.update(inserts));
      voice.source = throughSlot(voice.source, slot);
    }
  }
}

export function attachToBus(inserts: Inserts, bus: Bus): void {
  const slots = inserts.chain.map((record) => new Slot(record, bus, 2));
  bus.outlet.stages.push(() => {
    for (const slot of slots) slot.update(inserts);
  });
  bus.processors.push(() => {
    let tail = 0;
    for (const slot of slots) {
      slot.process(bus.buffers, BLOCK_FRAMES);
      tail += slot.tail();
    }
    if (bus.fed) bus.ringsUntil = bus.engine.now + tail + BLOCK_FRAMES;
  });
}

import type { BusRecord, Holder, Live, Voice } from "../../engine/index.ts";
import type { HdrSettings } from "../../link/mixing/hdr.ts";
import { HdrWindow } from "./hdr-window.ts";

export function attach(record: Live<HdrSettings>, voice: Voice, holder: Holder): void {
  const { engine } = voice;
  // A voice has one level, so all instances of the bus share a window.
  const bus = engine.mixer.bus(holder as BusRecord);
  engine.use(() => new HdrWindow(record, bus), bus).add(voice);
}

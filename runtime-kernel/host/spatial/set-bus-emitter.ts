import unit from "#unit/spatial/bus-emitter";
import type { Bus } from "../../link/records.ts";
import type { Audio, Emitter } from "../handles.ts";

/** Makes a bus that has 3D positioning sound from an emitter, with all that it carries. Null undoes it. */
export function setBusEmitter(audio: Audio, bus: Bus, emitter: Emitter | null): void {
  if (!emitter?.disposed) audio.session.send([unit, bus, emitter?.id ?? 0]);
}

import unit from "#unit/spatial/bus-emitter";
import type { Bus } from "../../link/records.ts";
import { check } from "../checks.ts";
import { AUDIO, EMITTER, ofSameEngine } from "../handle-rules.ts";
import type { Audio, Emitter } from "../handles.ts";
import { BUS } from "../record-rules.ts";

/** Makes a bus that has 3D positioning sound from an emitter, with all that it carries. Null undoes it. */
export function setBusEmitter(audio: Audio, bus: Bus, emitter: Emitter | null): void {
  check("setBusEmitter", "audio", audio, AUDIO);
  check("setBusEmitter", "bus", bus, BUS);
  if (emitter !== null) check("setBusEmitter", "emitter", emitter, ofSameEngine(audio, EMITTER));
  const owner = emitter ?? audio;
  owner.send([unit, bus, owner.id]);
}

import { clamp, type Bus, type Holder, type Live, type Voice } from "../../engine/index.ts";
import type { SpeakerPanningSettings } from "../../link/spatial/speaker-panning.ts";

type Panning = Live<SpeakerPanningSettings>;

/** At the centre, both kinds equal direct assignment. */
function addStage(record: Panning, subject: Voice | Bus, channels: number): void {
  const { engine, outlet } = subject;
  outlet.stages.add("speakers", () => {
    const x = clamp(engine.value(record, "panX", subject) / 100, -1, 1);
    for (const { matrix: pan } of outlet.connections) {
      if (record.steering && channels > 1) {
        pan[0] = Math.sqrt(1 - Math.max(x, 0));
        pan[1] = Math.sqrt(Math.max(x, 0));
        pan[2] = Math.sqrt(Math.max(-x, 0));
        pan[3] = Math.sqrt(1 - Math.max(-x, 0));
      } else {
        for (let index = 0; index < 4; index++) pan[index] *= Math.sqrt(index & 1 ? 1 + x : 1 - x);
      }
    }
  });
}

export function attach(record: Panning, voice: Voice, holder: Holder): void {
  if (holder === voice.node) addStage(record, voice, voice.source.channels);
}

export function attachToBus(record: Panning, bus: Bus): void {
  addStage(record, bus, 2);
}

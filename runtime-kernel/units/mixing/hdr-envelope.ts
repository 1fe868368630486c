import type { Live, Voice } from "../../engine/index.ts";
import type { HdrEnvelopeSettings } from "../../link/mixing/hdr-envelope.ts";
import { createEnvelopes } from "./hdr-window.ts";
import { measurementOf } from "./measured.ts";

export function attach(record: Live<HdrEnvelopeSettings>, voice: Voice): void {
  const { engine } = voice;
  const levels = measurementOf<readonly number[]>(record.envelopes, voice);
  if (!levels) return;
  engine.use(createEnvelopes).set(voice, () => {
    const { sampler } = voice;
    const progress = sampler ? sampler.frameAt(sampler.position) / sampler.shape.frames : 0;
    const level = levels[Math.floor(progress * levels.length)] ?? -Infinity;
    return -level < engine.value(record, "hdrActiveRange", voice) ? level : -Infinity;
  });
}

import type { Voice } from "../../engine/index.ts";
import type { NormalisationSettings } from "../../link/mixing/normalisation.ts";
import { measurementOf } from "./measured.ts";

export function attach({ gains }: NormalisationSettings, voice: Voice): void {
  const gain = measurementOf(gains, voice) ?? 0;
  voice.outlet.stages.add("levelling", () => {
    voice.makeUpGain += gain;
    voice.outlet.volume += gain;
  });
}

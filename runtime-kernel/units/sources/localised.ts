import type { Live, Voice, VoiceSource } from "../../engine/index.ts";
import type { LocalisedSettings } from "../../link/localised.ts";

export function open(
  { variants }: Live<LocalisedSettings>,
  voice: Voice,
  loops: number,
): VoiceSource {
  const { language } = voice.engine.options;
  const [, source] = variants.find(([name]) => name === language) ?? variants[0];
  return voice.open(source, loops);
}

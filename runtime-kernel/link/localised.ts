import unit from "#unit/sources/localised";
import type { SoundSource } from "./records.ts";

export interface LocalisedSettings {
  /** The first also serves a language that is not listed. */
  readonly variants: readonly (readonly [language: string, source: SoundSource])[];
}

export function localised(settings: LocalisedSettings): SoundSource {
  const { variants } = settings;
  return {
    kind: "localised",
    unit,
    preload: (language) => [(variants.find(([name]) => name === language) ?? variants[0])[1]],
    ...settings,
  };
}

import unit from "#unit/sources/localised";
import type { SourceLink } from "./records.ts";

export interface LocalisedSettings {
  /** The first also serves a language that is not listed. */
  readonly variants: readonly (readonly [language: string, source: SourceLink])[];
}

export function localised(settings: LocalisedSettings): SourceLink {
  const { variants } = settings;
  return {
    kind: "localised",
    unit,
    preload: (language) => [(variants.find(([name]) => name === language) ?? variants[0])[1]],
    ...settings,
  };
}

import type { Effect } from "../../engine/plugin.ts";
import { SURROUND_DEFAULTS } from "../../link/effects/surround.ts";

type Named<Keys extends string, Value> = Record<Keys, Value>;

/** What is read of the built-in effects' settings. Each effect has only some. */
export type Settings = typeof SURROUND_DEFAULTS &
  Named<"gain" | "dryLevel" | "wetLevel" | "earlyLevel" | "reverbLevel", number> &
  Named<"frontLevel" | "phaseOffset" | "phaseSpread", number> &
  Named<"input" | "leftInput" | "rightInput" | "mode" | "spreadMode", string> & {
    earlyOn: boolean;
  };

/** Makes the effect in mono or stereo or, if it links its channels, for all of them. */
export type Create = (channels: number, settings: Settings) => Effect<Settings>;

export function withDefaults(settings: object): Settings {
  return { ...SURROUND_DEFAULTS, frontLevel: 0, ...settings } as Settings;
}

import type { Diagnostic } from "../model/diagnostics.ts";
import type { Title } from "../model/title.ts";
import { supplyImpulses } from "./impulses.ts";
import { supplyPlugins, type PluginMappings } from "./plugins.ts";

export interface SupplyOptions {
  /** The impulse response of each Convolution Reverb, by its name or ID: a WAV's path or bytes. */
  impulses?: Record<string, string | Uint8Array>;
  /** The game's own effects and sources, by Wwise's plug-in ID, such as "0x00AA1233". */
  plugins?: PluginMappings;
}

/** Adds to a title what its banks cannot hold. `paths` are the files that were read. */
export async function supply(
  title: Title,
  { impulses = {}, plugins = {} }: SupplyOptions,
): Promise<{ diagnostics: Diagnostic[]; paths: string[] }> {
  return {
    diagnostics: supplyPlugins(title, plugins),
    paths: await supplyImpulses(title, impulses),
  };
}

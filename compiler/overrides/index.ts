import type { Diagnostic } from "../model/diagnostics.ts";
import type { Title } from "../model/title.ts";
import { overrideImpulses } from "./impulses.ts";
import { mapPlugins, type PluginMappings } from "./plugin-mappings.ts";

export interface OverrideOptions {
  /** Responses in place of those that Convolution Reverbs store, by name or ID: a WAV's path or bytes. */
  impulses?: Record<string, string | Uint8Array>;
  /** The game's own effects and sources, by Wwise's plug-in ID, such as "0x00AA1233". */
  plugins?: PluginMappings;
}

/** Gives a title the user's own plug-ins and responses. `paths` are the files that were read. */
export async function applyOverrides(
  title: Title,
  { impulses = {}, plugins = {} }: OverrideOptions,
): Promise<{ diagnostics: Diagnostic[]; paths: string[] }> {
  return {
    diagnostics: mapPlugins(title, plugins),
    paths: await overrideImpulses(title, impulses),
  };
}

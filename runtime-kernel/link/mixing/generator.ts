import unit from "#unit/sources/generator";
import type { PluginControls } from "./inserts.ts";
import type { PluginRecord } from "../plugin.ts";
import type { SoundSource } from "../records.ts";

export interface GeneratorSettings extends PluginControls {
  readonly plugin: PluginRecord;
}

/** A source plug-in, as what a sound plays. */
export function generator(settings: GeneratorSettings): SoundSource {
  return { kind: "generator", unit, ...settings };
}

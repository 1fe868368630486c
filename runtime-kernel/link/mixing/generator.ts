import unit from "#unit/sources/generator";
import type { PluginControls } from "./inserts.ts";
import type { PluginRecord } from "../plugin.ts";
import type { SourceLink } from "../records.ts";

export interface GeneratorSettings extends PluginControls {
  readonly plugin: PluginRecord;
}

/** A source plug-in, as what a sound plays. */
export function generator(settings: GeneratorSettings): SourceLink {
  return { kind: "generator", unit, ...settings };
}

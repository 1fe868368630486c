import type { PluginDefinition } from "./definition.ts";

export const sources: PluginDefinition[] = [];

import type { PluginDefinition } from "./definition.ts";

export const spatialEffects: PluginDefinition[] = [];

import type { PluginDefinition } from "./definition.ts";
import { gain } from "./gain.ts";
import { parametricEq } from "./parametric-eq.ts";

export const inlineEffects: readonly PluginDefinition[] = [gain, parametricEq];

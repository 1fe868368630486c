import type { PluginDefinition } from "./definition.ts";
import { audioInput } from "./audio-input.ts";
import { silence } from "./silence.ts";
import { sine } from "./sine.ts";
import { synthOne } from "./synth-one.ts";
import { toneGenerator } from "./tone-generator.ts";

export const sources: PluginDefinition[] = [audioInput, silence, sine, synthOne, toneGenerator];

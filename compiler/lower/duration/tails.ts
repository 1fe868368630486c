import type { Node } from "../../model/nodes.ts";
import type { Plugin } from "../../model/plugins.ts";
import { effectsInSlots } from "../analysis/effect-slots.ts";
import type { Survey } from "../analysis/survey.ts";
import { JOIN_SECONDS } from "./span.ts";

function through({ known, response }: Plugin, seconds: number): number {
  if (!known) return seconds;
  const rings = response ? response.shape.frames / response.shape.sampleRate : 0;
  const tail = (known.seconds ?? Infinity) + rings;
  // An effect that shortens a voice does not while it is bypassed, or while the voice is virtual.
  return seconds * Math.max(known.stretch, 1) + (tail && tail + JOIN_SECONDS);
}

/**
 * The longest that a voice of a sound or music track lasts when its source lasts `seconds`;
 * Infinity if one of its effects may never die away.
 */
export function withEffects(survey: Survey, leaf: Node, seconds: number): number {
  const owner = survey.overrider(leaf, "effects");
  if (!owner) return seconds;
  return survey
    .memo(`effectsInSlots:${owner.id}`, () => effectsInSlots(survey, owner))
    .reduce(
      (input, plugins) => Math.max(input, ...plugins.map((plugin) => through(plugin, input))),
      seconds,
    );
}

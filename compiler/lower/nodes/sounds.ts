import type { Node, Sound } from "../../model/nodes.ts";
import { propertiesReaching } from "../../model/properties.ts";
import { outputBusOf } from "../analysis/routes.ts";
import { placeOf } from "../analysis/survey.ts";
import { call, type SettingsOf } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, loopsOf, present, valuesOf } from "../code/values.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";
import { lowerInserts } from "../mixing/effects.ts";
import { admissionFeatures } from "../mixing/limits.ts";
import { positioningFeatures } from "../mixing/positioning.ts";
import { routingFeatures } from "../mixing/routing.ts";
import { lowerSpeakers } from "../mixing/speakers.ts";
import { lowerSource } from "../sources/source.ts";
import { lowerNoteRules } from "./note-rules.ts";
import { fieldsOf, shareOf } from "./scopes.ts";

const OUTPUT = propertiesReaching("output");

/** All that the voices of a sound or music track need but their source, with overrides settled. */
export function leafFields(lowering: Lowering, leaf: Node): Omit<SettingsOf<"sound">, "source"> {
  const share = shareOf(lowering, leaf);
  const router = lowering.overrider(leaf, "outputBus") ?? leaf;
  const effectsOwner = lowering.overrider(leaf, "effects");
  return {
    ...fieldsOf({
      ...share,
      modifiers: [
        ...share.modifiers,
        ...lowerModifiers(lowering, router, OUTPUT, placeOf("node", router)),
        ...lowerModifiers(lowering, leaf, ["initialDelay"], placeOf("node", leaf)),
      ],
      features: present([
        ...admissionFeatures(lowering, leaf),
        effectsOwner && lowerInserts(lowering, effectsOwner),
        ...routingFeatures(lowering, leaf),
        ...positioningFeatures(lowering, leaf),
        ...share.features,
      ]),
    }),
    initialDelay: ifSet(leaf.properties.initialDelay),
    bus: lowering.bus(outputBusOf(lowering, leaf)),
    ...valuesOf(router, OUTPUT),
    speakers: lowerSpeakers(lowering, leaf),
  };
}

export function lowerSound(lowering: Lowering, sound: Sound): Call<Kernel.Node> {
  const source = lowerSource(
    lowering,
    sound.source,
    placeOf("node", sound),
    sound.sourceByLanguage,
  );
  if (!source) return call("nothing", { id: sound.id });
  return call("sound", {
    ...leafFields(lowering, sound),
    source,
    loops: loopsOf(sound.loops),
    release: sound.release,
    midi: lowerNoteRules(lowering, sound),
  });
}

import { meteredSettings, type Plugin } from "../../model/plugins.ts";
import type { Property } from "../../model/properties.ts";
import type { Id } from "../../model/values.ts";
import { effectSetters, usedSlots } from "../analysis/effect-slots.ts";
import { suggestedName } from "../analysis/names.ts";
import { ownerKey, placeOfOwner, type EffectOwner } from "../analysis/owners.ts";
import { isMono } from "../analysis/routes.ts";
import type { Place } from "../analysis/survey.ts";
import { call, constant, type Literal, type Reference } from "../code/call.ts";
import type { Call } from "../code/expression.ts";
import type { DeclarationHead } from "../code/head.ts";
import type { Kernel } from "../code/kernel.ts";
import { ifSet, listOf } from "../code/values.ts";
import { lowerSlotsKey } from "../controls/ids.ts";
import { lowerModifiers } from "../controls/modifiers.ts";
import { lowerParameter } from "../controls/syncs.ts";
import type { Lowering } from "../lowering.ts";
import { declareFile } from "../sources/media.ts";
import { lowerPlugin } from "../sources/plugins.ts";

type SlotFields = Literal<Parameters<typeof Kernel.slotted>[1]>;

function isBuiltIn(plugin: Plugin | undefined, name: string): plugin is Plugin {
  return plugin?.known?.name === name && !plugin.known.from;
}

/** An effect and what it links to, as the arguments of `slotted`. */
export function lowerEffect(
  lowering: Lowering,
  id: Id,
  owner: Place,
): { plugin: Call<Kernel.PluginRecord>; links: SlotFields } | undefined {
  const model = lowering.title.plugins.get(id);
  const place: Place = { kind: "plugin", id, banks: model?.banks };
  if (isBuiltIn(model, "timeStretch") && owner.kind !== "node") {
    const predicate = `holds a Time Stretch, ${lowering.label(place)}, which only a sound can run, so it is left out.`;
    return lowering.cannot("WARN_EFFECT_PLACE", owner, predicate);
  }
  const response = model?.response;
  if (isBuiltIn(model, "convolutionReverb") && !response) {
    const predicate = "is bypassed, as the input holds no impulse response for it.";
    const remedy = `Add the bank or .wem file that does, or give a WAV file with --impulse ${id}=FILE, or the impulses option.`;
    return lowering.cannot("WARN_NO_IMPULSE", place, predicate, { remedy });
  }
  const lowered = lowerPlugin(lowering, id, owner, "effect");
  if (!lowered) return undefined;
  const known = model!.known!;
  const [parameter, ...more] = meteredSettings(known)
    .map((key) => Number(known.settings[key]))
    .filter(Boolean)
    .map((written) => lowerParameter(lowering, written));
  const links = {
    response:
      response && declareFile(lowering, lowering.headOf("response", "Media", place), response),
    parameter,
    moreParameters: listOf(more),
    modifiers: listOf(lowered.modifiers),
  };
  return { plugin: lowered.plugin, links };
}

export function slotted(
  plugin: Call<Kernel.PluginRecord>,
  fields: SlotFields,
): Call<Kernel.PluginRecord> {
  const isPlain = Object.values(fields).every((value) => value === undefined);
  return isPlain ? plugin : call("slotted", plugin, fields);
}

/** The feature that runs an owner's effects, less those that can never change the sound. */
export function lowerInserts(
  lowering: Lowering,
  owner: EffectOwner,
): Reference<Kernel.Feature> | undefined {
  return lowering.memo(`inserts:${ownerKey(owner)}`, () => {
    const place = placeOfOwner(owner);
    const bypasses = (property: Property): Call<Kernel.Modifier>[] =>
      "rtpcs" in owner ? lowerModifiers(lowering, owner, [property], place) : [];

    const slots = usedSlots(lowering, owner).flatMap((used) => {
      const effect = used.plugin ? lowerEffect(lowering, used.plugin, place) : undefined;
      if (!effect && !used.replacements.length) return [];
      const modifiers = bypasses(`bypassEffect${used.slot}`);
      const named = used.targeted || modifiers.length > 0;
      const fields = { slot: named ? used.slot : undefined, bypassed: ifSet(used.bypassed) };
      // Owners share a chain where these keys are the same.
      const id = effect ? used.plugin! : 0;
      const key = named ? `${id}${used.bypassed ? "off" : "on"}${used.slot}` : `${id}`;
      const code = effect ? slotted(effect.plugin, { ...fields, ...effect.links }) : fields;
      return [{ id, key, code, modifiers }];
    });
    if (!slots.length) return undefined;

    const head: DeclarationHead<"EffectChain"> = {
      role: "chain",
      id: slots.map(({ key }) => key).join("_"),
      type: "EffectChain",
      name: lowering.describe("plugin", slots[0].id).name ?? suggestedName(lowering, place),
    };
    const chain = lowering.declareFactory(head, () => slots.map(({ code }) => code));
    return lowering.declare(lowering.headOf(`${place.kind}Effects`, "Feature", place), () =>
      call("inserts", {
        owner: effectSetters(lowering).has(owner) ? lowerSlotsKey(lowering, owner) : undefined,
        chain,
        channels: "ducks" in owner && isMono(lowering, owner) ? 1 : undefined,
        bypassAllEffects: owner.effects!.bypassAll ? constant("on") : undefined,
        modifiers: listOf([
          ...bypasses("bypassAllEffects"),
          ...slots.flatMap(({ modifiers }) => modifiers),
        ]),
      }),
    );
  });
}

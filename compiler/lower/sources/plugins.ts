import { posix } from "node:path";
import {
  meteredSettings,
  pluginTypeName,
  pluginTypeText,
  roleOf,
  type KnownPlugin,
  type PluginRole,
} from "../../model/plugins.ts";
import type { Id } from "../../model/values.ts";
import { placeOf, type Place } from "../analysis/survey.ts";
import { variedProperties } from "../analysis/varied.ts";
import { Call } from "../code/expression.ts";
import type { Kernel } from "../code/kernel.ts";
import { lowerId } from "../controls/ids.ts";
import { noteFrequencyModifiers } from "../controls/midi-inputs.ts";
import { lowerModifiers, reportUnknownControls } from "../controls/modifiers.ts";
import type { Lowering } from "../lowering.ts";

export interface LoweredPlugin {
  plugin: Call<Kernel.PluginRecord>;
  modifiers: Call<Kernel.Modifier>[];
}

/** The settings come from the plug-in's definition, or from the game, so `call` cannot check them. */
function construct(lowering: Lowering, known: KnownPlugin): Call<Kernel.PluginRecord> {
  const { name, variant, settings, from } = known;
  // Every module that holds records is one folder down from the output's own.
  if (from) return new Call(name, [settings], from.startsWith(".") ? posix.join("..", from) : from);
  const parameters = meteredSettings(known).map((key) => [
    key,
    lowerId(lowering, "parameter", Number(settings[key])),
  ]);
  return new Call(variant ?? name, [{ ...settings, ...Object.fromEntries(parameters) }]);
}

export function lowerPlugin(
  lowering: Lowering,
  id: Id,
  owner: Place,
  role: PluginRole,
): LoweredPlugin | undefined {
  const lose = role === "source" ? "silenced" : "cannot";
  const plugin = lowering.title.plugins.get(id);
  if (!plugin) {
    const predicate = `uses ${lowering.label({ kind: "plugin", id })}, which no bank holds.`;
    return lowering[lose]("WARN_MISSING_OBJECT", owner, predicate);
  }
  const place = placeOf("plugin", plugin);
  const { known } = plugin;
  if (!known) {
    const type = pluginTypeName(lowering.title.descriptions, plugin.pluginType);
    // A name comes from the user's files, and goes into a command only if it is plain.
    const key = /^\w[\w .()-]*$/.test(type) ? type : pluginTypeText(plugin.pluginType);
    const mapping = /^\w+$/.test(key) ? `${key}=MODULE#EXPORT` : `"${key}=MODULE#EXPORT"`;
    const predicate = `is of type ${type}, which has no unit or is stored in an unknown layout, so it is left out.`;
    return lowering[lose]("WARN_UNKNOWN_PLUGIN", place, predicate, {
      cause: `The plug-in ${type} cannot play`,
      remedy: `To play it with your own code, give --plugin ${mapping}.`,
    });
  }
  if (roleOf(plugin.pluginType) !== role) {
    const predicate = `uses ${lowering.label(place)} as its ${role}, but that is no ${role} plug-in, so it is left out.`;
    return lowering[lose]("WARN_EFFECT_PLACE", owner, predicate);
  }
  if (known.from && plugin.media.length) {
    lowering.cannot(
      "WARN_PLUGIN_MEDIA",
      place,
      "has media of its own, which its code is not given.",
    );
  }
  lowering.checkWhole(place);
  reportUnknownControls(lowering, plugin, place);
  const keys = known.from ? [...variedProperties(plugin)] : Object.keys(known.settings);
  return {
    plugin: construct(lowering, known),
    modifiers: [
      ...lowerModifiers(lowering, plugin, keys, place),
      ...noteFrequencyModifiers(known, variedProperties(plugin)),
    ],
  };
}

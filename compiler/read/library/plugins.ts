import type { EffectSlots } from "../../model/nodes.ts";
import type { Plugin, PluginSettings, PluginValue } from "../../model/plugins.ts";
import type { Rtpc } from "../../model/values.ts";
import type { PluginDefinition } from "../../effects/definition.ts";
import { describePlugin, pluginDefinitions } from "../../effects/index.ts";
import { asResponse } from "../media/response.ts";
import { aliasesOf, BAND_FIELDS, CARBON_EFFECTS } from "./carbon/effects.ts";
import { freeId } from "./ids.ts";
import { inputOf } from "./inputs.ts";
import type { Library } from "./library.ts";
import { nearest } from "../../../runtime-kernel/link/lookup/nearest.ts";
import type { JsonPath } from "./problems.ts";
import type { BandJson, EffectCurveJson, PluginJson } from "./schema/effects.ts";
import { curveOf } from "./units.ts";

function bandSettings(bands: BandJson[], prefix: string): [string, PluginValue][] {
  return bands.flatMap((band, place) => {
    const name = `${prefix}${(band.index ?? place) + 1}`;
    const given = Object.entries(BAND_FIELDS).filter(([key]) => key in band);
    return [
      ...given.map(([key, suffix]): [string, PluginValue] => [name + suffix, band[key]]),
      [`${name}On`, true],
    ];
  });
}

function settingsOf({ name, fields }: PluginDefinition, json: PluginJson): PluginSettings {
  const given = new Map(Object.entries(json) as [string, PluginValue][]);
  for (const [key, setting, factor] of aliasesOf(name)) {
    const value = given.get(key);
    if (value !== undefined) given.set(setting, typeof value === "number" ? value * factor : value);
  }
  for (const [key, prefix] of Object.entries(CARBON_EFFECTS[name]?.bands ?? {})) {
    const bands = json[key] as BandJson[] | undefined;
    for (const [setting, value] of bandSettings(bands ?? [], prefix)) given.set(setting, value);
    // A band that the list leaves out is off.
    for (const setting of bands ? Object.keys(fields) : []) {
      if (setting.startsWith(prefix) && setting.endsWith("On") && !given.has(setting))
        given.set(setting, false);
    }
  }
  // An effect's own `type` setting has to go by another key, since `type` names the effect.
  given.set("type", given.get("distortionType") ?? "overdrive");
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, given.get(key) ?? field.default]),
  );
}

function drivenSetting(
  { name }: PluginDefinition,
  { property = "", bandIndex }: EffectCurveJson,
): string {
  const suffix = Object.entries(BAND_FIELDS).find(([key]) => key === property)?.[1];
  if (suffix && bandIndex !== undefined) return `band${bandIndex + 1}${suffix}`;
  return (
    aliasesOf(name).find(([key, , factor]) => key === property && factor === 1)?.[1] ?? property
  );
}

function rtpcsOf(
  library: Library,
  definition: PluginDefinition,
  json: PluginJson,
  at: JsonPath,
): Rtpc[] {
  const curves = [
    ...json.rtpcCurves.map((curve, index) => ({
      curve,
      property: drivenSetting(definition, curve),
      path: [...at, "rtpcCurves", index],
    })),
    ...Object.entries(CARBON_EFFECTS[definition.name]?.curves ?? {}).flatMap(([key, property]) =>
      json[key] ? [{ curve: json[key] as EffectCurveJson, property, path: [...at, key] }] : [],
    ),
  ];
  const { fields } = definition;
  const drivable = Object.keys(fields).filter((key) => !Array.isArray(fields[key].default));
  return curves.flatMap(({ curve, property, path }): Rtpc[] => {
    if (!drivable.includes(property)) {
      const cause = `must name a setting of ${definition.name}, such as "${nearest(property, drivable)}".`;
      return library.problems.error("ERR_BAD_VALUE", [...path, "property"], cause) ?? [];
    }
    const input = inputOf(library, curve, path);
    if (!input) return [];
    const parameter = input.kind === "parameter" && library.title.parameters.get(input.id);
    const { controlSource, controlTransition: ramp } = curve;
    if (parameter && controlSource === "built-in-distance") parameter.builtIn = "distance";
    if (parameter && ramp)
      parameter.ramp = { kind: "filter", up: ramp.rampUpSeconds, down: ramp.rampDownSeconds };
    const accumulation = curve.accumulation === "additive" ? "add" : "replace";
    return [
      {
        property,
        input,
        global: curve.scope === "global",
        accumulation,
        curve: curveOf(curve),
      },
    ];
  });
}

function responseOf(library: Library, ref: string, path: JsonPath): Plugin["response"] {
  const audio = library.title.media.get(library.mediaId(ref, path))?.[0].audio;
  try {
    return audio && asResponse(audio);
  } catch (error) {
    library.problems.error("ERR_OUT_OF_RANGE", path, `is too long: ${(error as Error).message}.`);
    return undefined;
  }
}

/** An effect or a source. Equal ones are one object. */
export function readPlugin(library: Library, json: PluginJson, path: JsonPath): Plugin {
  const { plugins } = library.title;
  const key = JSON.stringify({ ...json, slotIndex: undefined });
  const earlier = plugins.get(library.shared.get(key) ?? 0);
  if (earlier) return earlier;

  const definition = pluginDefinitions.find(({ name }) =>
    [name, CARBON_EFFECTS[name]?.type].includes(json.type),
  )!;
  const settings = settingsOf(definition, json);
  if (typeof settings.parameter === "string") {
    settings.parameter =
      settings.parameter === "0"
        ? 0
        : library.syncs.parameter({ rtpc: settings.parameter }, path, "id").id;
  }
  const controls = { rtpcs: rtpcsOf(library, definition, json, path), states: [] };
  const plugin: Plugin = {
    id: freeId(key, (id) => plugins.has(id)),
    banks: library.banks,
    pluginType: definition.pluginType,
    known: describePlugin(definition, settings, controls),
    block: new Uint8Array(),
    media: [],
    response: json.response ? responseOf(library, json.response, [...path, "response"]) : undefined,
    ...controls,
  };
  plugins.set(plugin.id, plugin);
  library.shared.set(key, plugin.id);
  library.describe("plugin", plugin.id, definition.name, path);
  return plugin;
}

export function readEffects(library: Library, effects: PluginJson[], at: JsonPath): EffectSlots {
  const slots = effects
    .map((json, index) => ({
      order: json.slotIndex ?? index,
      plugin: readPlugin(library, json, [...at, index]).id,
    }))
    .sort((left, right) => left.order - right.order)
    .map(({ plugin }, slot) => ({ slot, plugin, bypassed: false, rendered: false }));
  return { bypassAll: false, slots };
}

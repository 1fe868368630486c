import type { EffectSlots, Source } from "../../model/nodes.ts";
import type { Plugin, PluginSettings, PluginValue } from "../../model/plugins.ts";
import type { Rtpc, StateBinding } from "../../model/values.ts";
import type { PluginDefinition } from "../../effects/definition.ts";
import { describePlugin, pluginDefinitions } from "../../effects/index.ts";
import { asResponse } from "../media/response.ts";
import { aliasesOf, BAND_FIELDS, CARBON_EFFECTS } from "./carbon/effects.ts";
import { freeId, idOf } from "./ids.ts";
import { rtpcOf } from "./inputs.ts";
import type { Library } from "./library.ts";
import { nearest } from "../../../runtime-kernel/link/lookup/nearest.ts";
import type { JsonPath } from "./problems.ts";
import type { BandJson, EffectCurveJson, PluginJson } from "./schema/effects.ts";
import { bindingOf } from "./states.ts";
import { curveOf } from "./units.ts";

type PluginBody = Omit<Plugin, "id" | "banks" | "media">;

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

function settingRtpc(
  library: Library,
  json: EffectCurveJson,
  property: string,
  path: JsonPath,
): Rtpc[] {
  const accumulation = json.accumulation === "additive" ? "add" : "replace";
  const rtpcs = rtpcOf(library, json, { property, accumulation, curve: curveOf(json) }, path);
  const input = rtpcs.at(0)?.input;
  const parameter = input?.kind === "parameter" && library.title.parameters.get(input.id);
  const { controlSource, controlTransition: ramp } = json;
  if (parameter && controlSource === "built-in-distance") parameter.builtIn = "distance";
  if (parameter && ramp)
    parameter.ramp = { kind: "filter", up: ramp.rampUpSeconds, down: ramp.rampDownSeconds };
  return rtpcs;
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
    return settingRtpc(library, curve, property, path);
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

function statesOf(library: Library, json: PluginJson): StateBinding[] {
  const numbersIn = (given: Record<string, number>): Record<string, number> =>
    Object.fromEntries(Object.entries(given).filter(([, value]) => typeof value === "number"));
  return (json.stateProperties ?? []).map((given) => bindingOf(library, given, numbersIn));
}

function customPlugin(library: Library, json: PluginJson, at: JsonPath): PluginBody {
  const rtpcs = json.rtpcCurves.flatMap((given, index) => {
    const path = [...at, "rtpcCurves", index];
    if (/^parameter\d+$/.test(given.property ?? ""))
      return settingRtpc(library, given, given.property!, path);
    return (
      library.problems.error(
        "ERR_BAD_VALUE",
        [...path, "property"],
        'must be such as "parameter0".',
      ) ?? []
    );
  });
  const block = new Uint8Array(Buffer.from(json.block as string, "base64"));
  return { pluginType: Number(json.pluginId), block, rtpcs, states: statesOf(library, json) };
}

function builtInPlugin(library: Library, json: PluginJson, path: JsonPath): PluginBody {
  const definition = pluginDefinitions.find(({ name }) =>
    [name, CARBON_EFFECTS[name]?.type].includes(json.type),
  )!;
  const settings = settingsOf(definition, json);
  for (const [key, rtpc] of Object.entries(settings)) {
    if (typeof rtpc !== "string" || !/parameter$/i.test(key)) continue;
    settings[key] = rtpc === "0" ? 0 : library.syncs.parameter({ rtpc }, path, "id").id;
  }
  if (typeof settings.sidechain === "string") settings.sidechain = idOf(settings.sidechain);
  const controls = {
    rtpcs: rtpcsOf(library, definition, json, path),
    states: statesOf(library, json),
  };
  return {
    pluginType: definition.pluginType,
    known: describePlugin(definition, settings, controls),
    block: new Uint8Array(),
    response: json.response ? responseOf(library, json.response, [...path, "response"]) : undefined,
    ...controls,
  };
}

/** An effect or a source. Equal ones are one object. */
export function readPlugin(library: Library, json: PluginJson, path: JsonPath): Plugin {
  const { plugins } = library.title;
  const key = JSON.stringify({ ...json, slotIndex: undefined, bypassed: undefined });
  const earlier = plugins.get(library.shared.get(key) ?? 0);
  if (earlier) return earlier;

  const id = freeId(key, (each) => plugins.has(each));
  const read = json.type === "custom" ? customPlugin : builtInPlugin;
  const plugin = { id, banks: library.banks, media: [], ...read(library, json, path) };
  plugins.set(id, plugin);
  library.shared.set(key, id);
  library.describe("plugin", id, plugin.known?.name ?? json.type, path);
  return plugin;
}

export function readEffects(library: Library, effects: PluginJson[], at: JsonPath): EffectSlots {
  const slots = effects
    .map((json, index) => ({
      order: json.slotIndex ?? index,
      bypassed: json.bypassed ?? false,
      plugin: readPlugin(library, json, [...at, index]).id,
    }))
    .sort((left, right) => left.order - right.order)
    .map(({ plugin, bypassed }, slot) => ({ slot, plugin, bypassed, rendered: false }));
  return { bypassAll: false, slots };
}

export function generator(library: Library, json: PluginJson, path: JsonPath): Source {
  const { id, pluginType } = readPlugin(library, json, path);
  return { kind: "plugin", plugin: id, pluginType };
}

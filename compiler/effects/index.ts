import { SURROUND_DEFAULTS } from "../../runtime-kernel/link/effects/surround.ts";
import type { KnownPlugin, Plugin, PluginSettings } from "../model/plugins.ts";
import type { Controls } from "../model/values.ts";
import { boundSettings, controlledKeys } from "./bounds.ts";
import { renameControls, withParameterNames } from "./controls.ts";
import type { PluginDefinition } from "./definition.ts";
import { asTyped, fromStored } from "./layout.ts";
import { LFE_ONLY_GAIN } from "./sine.ts";
import * as table from "./table.ts";
import { describeUnheard, isUnheard } from "./unheard.ts";

export interface StoredPlugin {
  pluginType: number;
  block: Uint8Array;
  /** Every property is keyed `unknown:<parameter ID>`. */
  controls: Controls;
  /** The base of each additive parameter that an RTPC or a state controls. */
  baseValues: { parameterId: number; value: number }[];
}

export const pluginDefinitions: readonly PluginDefinition[] = Object.values(table);

/** Reads a plug-in's settings, and names the properties that its controls drive. */
export function interpretPlugin(stored: StoredPlugin): Pick<Plugin, "known" | "rtpcs" | "states"> {
  if (isUnheard(stored.pluginType)) {
    const controls = withParameterNames(stored.controls);
    return { known: describeUnheard(stored.pluginType, controlledKeys(controls)), ...controls };
  }
  const definition = pluginDefinitions.find(({ pluginType }) => pluginType === stored.pluginType);
  const settings = definition?.read(stored.block);
  if (!definition || !settings || !allFinite(settings)) return stored.controls;

  const listed = definition.otherParameterIds?.(stored.block) ?? definition.parameterIds;
  const ids = { ...listed, ...inferIds(listed, settings, stored) };
  for (const { parameterId, value } of stored.baseValues) {
    const key = ids[parameterId];
    if (!(key in settings)) continue;
    settings[key] = fromStored(asTyped(value), definition.fields[key]) ?? settings[key];
  }
  if (!allFinite(settings)) return stored.controls;

  const controls = renameControls(stored.controls, (stale) => {
    const key = ids[Number(stale.slice("unknown:".length))];
    if (key === undefined) return stale;
    if (!(key in definition.fields)) return undefined;
    return key in settings ? key : stale;
  });
  return { known: describePlugin(definition, settings, controls), ...controls };
}

/** What later passes need to know of a plug-in whose controls are keyed by setting. */
export function describePlugin(
  definition: PluginDefinition,
  settings: PluginSettings,
  controls: Controls,
): KnownPlugin {
  const bounds = boundSettings(definition.fields, settings, controls);
  const unused = new Set(definition.unused?.(bounds));
  // Generated code leaves these out, so that they cost a stereo game nothing.
  for (const [key, usual] of Object.entries(SURROUND_DEFAULTS)) {
    if (settings[key] === usual) unused.add(key);
  }
  const isKnown = (key: string): boolean => key in definition.fields || key === LFE_ONLY_GAIN;
  const kept = Object.entries(settings).filter(
    ([key]) => isKnown(key) && (bounds.varying.has(key) || !unused.has(key)),
  );
  const understood = [...bounds.varying].every((key) => key in settings);
  const variant = definition.variant?.(Object.fromEntries(kept));
  return {
    name: definition.name,
    ...(variant && { variant }),
    settings: Object.fromEntries(kept),
    neutral: understood && (definition.isNeutral?.(bounds) ?? false),
    seconds: definition.seconds(bounds),
    stretch: definition.stretch?.(bounds) ?? 1,
  };
}

function allFinite(settings: PluginSettings): boolean {
  const values = Object.values(settings).flat();
  return values.every((value) => typeof value !== "number" || Number.isFinite(value));
}

/** An unlisted ID belongs to the one setting, of those with no ID, that holds its base value. */
function inferIds(
  listed: Record<number, string>,
  settings: PluginSettings,
  { baseValues, controls }: StoredPlugin,
): Record<number, string> {
  const taken = new Set(Object.values(listed));
  const controlled = controlledKeys(controls);
  const guesses = baseValues.flatMap(({ parameterId, value }) => {
    if (parameterId in listed || !controlled.has(`unknown:${parameterId}`)) return [];
    const keys = Object.keys(settings).filter(
      (key) => !taken.has(key) && settings[key] === asTyped(value),
    );
    return keys.length === 1 ? [[parameterId, keys[0]] as const] : [];
  });
  return Object.fromEntries(
    guesses.filter(([id, key]) => guesses.every((other) => other[0] === id || other[1] !== key)),
  );
}

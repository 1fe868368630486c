// Wwise 2017.1 mixed by two rules that later versions state as settings. The model holds the settings.
import { renameControls } from "../../effects/controls.ts";
import { describePlugin, pluginDefinitions } from "../../effects/index.ts";
import { nameToId } from "../../model/names.ts";
import type { Plugin } from "../../model/plugins.ts";
import type { Objects } from "../../model/title.ts";

/** The bank version and project schema that Wwise 2017.2 began with. */
export const AFTER_2017_1 = { bankVersion: 127, schema: 81 };

const SECONDARY_BUS = nameToId("Master Secondary Bus");
const SECONDARY_DEVICE = nameToId("Controller_Speaker");

/** Undefined for an effect that has no dry path to leave out. */
function withoutDryPath(plugin: Plugin): Plugin | undefined {
  const definition = pluginDefinitions.find(({ name }) => name === plugin.known?.name);
  if (!definition) return undefined;
  const key = definition.name === "delay" ? "wetDryMix" : "dryLevel";
  const field = definition.fields[key];
  if (!field || !("min" in field)) return undefined;
  const settings = {
    ...definition.read(plugin.block),
    ...plugin.known?.settings,
    [key]: key === "wetDryMix" ? field.max : field.min,
  };
  const controls = renameControls(plugin, (name) => (name === key ? undefined : name));
  return { ...plugin, ...controls, known: describePlugin(definition, settings, controls) };
}

/** On an aux bus, reverbs, delays and shifters gave only their wet signal, whatever was typed. */
function muteDryPaths({ nodes, buses, plugins }: Objects): void {
  const owners = [...nodes.values(), ...buses.values()];
  const slotsOn = (aux: boolean): { plugin: number }[] =>
    owners
      .filter(({ kind }) => (kind === "auxBus") === aux)
      .flatMap(({ effects }) => effects?.slots ?? []);
  const inserted = new Set(slotsOn(false).map(({ plugin }) => plugin));
  for (const slot of slotsOn(true)) {
    const plugin = plugins.get(slot.plugin);
    const wet = plugin && withoutDryPath(plugin);
    if (!wet) continue;
    // A ShareSet keeps its dry path where it is also an insert.
    if (inserted.has(wet.id)) slot.plugin = wet.id = nameToId(`${wet.id} on an aux bus`);
    plugins.set(wet.id, wet);
  }
}

/** Changes a title of Wwise 2017.1 so that it sounds the same under the rules of later versions. */
export function upgradeFrom2017(objects: Objects): void {
  muteDryPaths(objects);
  const secondary = objects.buses.get(SECONDARY_BUS);
  if (secondary && !secondary.parent) secondary.device = SECONDARY_DEVICE;
}

import { withParameterNames } from "../effects/controls.ts";
import { isUnheard } from "../effects/unheard.ts";
import { diagnostic, inputError, type Diagnostic } from "../model/diagnostics.ts";
import { pluginTypeName, type Plugin } from "../model/plugins.ts";
import type { Title } from "../model/title.ts";

/** Where generated code finds what `defineEffect` or `defineSource` returned. */
export interface PluginMapping {
  /** A package, or a path from the output folder that starts with "./" or "../". */
  from: string;
  /** The name that it is exported under. */
  export: string;
  /** The longest tail of an effect, or pass of a source. Without it, its events have no bound. */
  seconds?: number;
}

export type PluginMappings = Record<string | number, PluginMapping>;

export function isPath(specifier: string): boolean {
  return /^\.\.?[\\/]/.test(specifier);
}

function faultOf(mapping: PluginMapping): string | undefined {
  const { from, export: name, seconds = 0 } = mapping;
  if (!from || typeof from !== "string") return "it needs a module to import from.";
  if (!/^[A-Za-z_$][\w$]*$/.test(name ?? "") || name === "default") {
    return "it needs the name of an export, which cannot be the default one.";
  }
  return seconds >= 0 && seconds < Infinity ? undefined : "its seconds must be 0 or more.";
}

function applyMapping(plugin: Plugin, { from, export: name, seconds }: PluginMapping): void {
  const settings = { block: [...plugin.block] };
  plugin.known = { name, from, settings, neutral: false, seconds: seconds ?? null, stretch: 1 };
  Object.assign(plugin, withParameterNames(plugin));
}

/** Points the plug-ins that have no unit, given by name or ID, at the game's own. */
export function mapPlugins(title: Title, mappings: PluginMappings): Diagnostic[] {
  const unknown = [...title.plugins.values()].filter(
    ({ known, pluginType }) => !known || isUnheard(pluginType),
  );
  const nameOf = ({ pluginType }: Plugin): string => pluginTypeName(title.descriptions, pluginType);
  const types = [...new Set(unknown.map(nameOf))].sort();
  return Object.entries(mappings).flatMap(([id, mapping]): Diagnostic[] => {
    const fault = faultOf(mapping);
    if (fault) throw inputError("ERR_BAD_PLUGIN", `Plug-in ${id}`, fault);
    const plugins = unknown.filter(
      (plugin) =>
        plugin.pluginType === Number(id) || nameOf(plugin).toLowerCase() === id.toLowerCase(),
    );
    if (plugins.some(({ known }) => known?.from)) {
      throw inputError("ERR_BAD_PLUGIN", `Plug-in ${id}`, "it is given twice.");
    }
    for (const plugin of plugins) applyMapping(plugin, mapping);
    if (plugins.length) return [];
    const message = `Plug-in ${id} is not among the title's plug-ins that lack a unit: ${types.join(", ") || "it has none"}.`;
    return [diagnostic("WARN_UNUSED_PLUGIN", message)];
  });
}

import type { Catalogue } from "./catalogue.ts";
import { isElement, itemsOf, textField, type Element } from "./tree.ts";

/** Takes the name of a kind of plug-in from any entry that has one. */
export function describePluginType(entry: Element, catalogue: Catalogue): void {
  const id = Number(textField(entry, "LibId"));
  if (id) catalogue.describe({ kind: "pluginType", id }, { name: textField(entry, "LibName") });
}

/** Reads PluginInfo, from XML or JSON. Its fields were renamed in Wwise 2022. */
export function readPluginInfo(root: unknown, catalogue: Catalogue): void {
  if (!isElement(root)) return;
  for (const entry of itemsOf(root.PluginLibs ?? root.Plugins)) {
    describePluginType({ LibId: entry.ID, LibName: entry.Name, ...entry }, catalogue);
  }
}

import type { Authored } from "./document/authored.ts";
import { isKnownName, isKnownPart } from "./document/known-names.ts";
import type { Project } from "./document/project.ts";

/** Plug-ins have properties of their own, which their reader checks. */
const PLUGIN_TAGS = ["Effect", "SourcePlugin", "AudioDevice"];

/** Reports something audible that the model cannot hold. */
export function ignore(object: Authored, setting: string): undefined {
  object.project.incomplete.add(object);
  object.project.warn("WARN_SETTING_IGNORED", object, `plays without ${setting}.`);
}

/** Whether a property that nothing reads cannot change the sound. */
export function isInert(object: Authored, name: string): boolean {
  const typed = object.typed(name);
  if (typed === undefined || /^(Override)?Color$|^Inclusion$|:/.test(name)) return true;
  return typed === object.initial(name) || (!object.initial(name) && /^(0|False|)$/.test(typed));
}

/** Reports whatever is not known in the objects that have been read. */
export function auditProject({ used, settings }: Project): void {
  for (const object of used) {
    if (object === settings) continue;
    const isDeflector = object.tag === "PluginInnerObject" && object.holder?.tag === "SourcePlugin";
    const properties =
      PLUGIN_TAGS.includes(object.tag) || isDeflector ? [] : [...object.properties.keys()];
    const links = ["ReferenceList/Reference", "ObjectLists/ObjectList"]
      .flatMap((path) => object.elements(path))
      .filter(({ children }) => children.length > 0)
      .map(({ attributes }) => attributes.Name ?? "");
    for (const name of [...properties.filter((each) => !isInert(object, each)), ...links]) {
      if (!isKnownName(name)) ignore(object, `its ${name}`);
    }
    for (const { tag, children, text } of object.element.children) {
      if (!isKnownPart(tag) && (children.length > 0 || text)) ignore(object, `its ${tag}`);
    }
  }
}

// Reads a Wwise project's work units, with no help from the compiler.
import { readFileSync } from "node:fs";
import { XMLParser } from "fast-xml-parser";
import { nameToId } from "../../compiler/model/names.ts";
import { filesOf, platformOf } from "./bank-sets.ts";

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
});

const NAMED_BY_HASH = ["Event", "Bus", "AuxBus", "GameParameter", "StateGroup", "SwitchGroup"];

function parseValue(text) {
  if (text === "True" || text === "False") return text === "True";
  return Number.isNaN(Number(text)) ? text : Number(text);
}

class Element {
  constructor(entry, project) {
    this.tag = Object.keys(entry).find((key) => key !== ":@");
    this.attributes = entry[":@"] ?? {};
    this.name = this.attributes.Name;
    this.project = project;
    const content = entry[this.tag];
    this.text = content.find((child) => "#text" in child)?.["#text"];
    this.children = content
      .filter((child) => !("#text" in child))
      .map((child) => new Element(child, project));
  }

  /** The ID that a bank gives this object, or the one that this reference points at. */
  get id() {
    if (this.tag.endsWith("Ref")) {
      const target = this.project.byGuid.get(this.attributes.ID);
      return target?.id ?? nameToId(this.name);
    }
    const { ShortID } = this.attributes;
    return ShortID && !NAMED_BY_HASH.includes(this.tag)
      ? Number(ShortID)
      : nameToId(this.name ?? "");
  }

  /** Follows a path of tags, in which `*` is any. */
  all(path) {
    let found = [this];
    for (const tag of path.split("/")) {
      found = found.flatMap(({ children }) => children.filter((c) => tag === "*" || c.tag === tag));
    }
    return found;
  }

  descendants() {
    // A plug-in's own data mentions objects under the tags that define them.
    return this.children
      .filter(({ tag }) => tag !== "PluginData")
      .flatMap((child) => [child, ...child.descendants()]);
  }

  first(path) {
    return this.all(path)[0];
  }

  number(tag) {
    return Number(this.first(tag).text);
  }

  forPlatform(path) {
    return this.all(path).find(({ attributes: { Platform = "Linked" } }) =>
      ["Linked", this.project.platform].includes(Platform),
    );
  }

  property(name) {
    return this.all("PropertyList/Property").find((property) => property.name === name);
  }

  /** A project leaves out each value that is at its default. */
  value(name, fallback) {
    const property = this.property(name);
    const text = property?.attributes.Value ?? property?.forPlatform("ValueList/Value")?.text;
    return text === undefined ? fallback : parseValue(text);
  }

  range(name) {
    const modifier = this.property(name)?.first("ModifierList/ModifierInfo/Modifier");
    if (!modifier?.value("Enabled", this.project.randomisersDefaultOn)) return undefined;
    const range = { min: modifier.value("Min", 0), max: modifier.value("Max", 0) };
    return range.min === 0 && range.max === 0 ? undefined : range;
  }

  reference(name) {
    const reference = this.all("ReferenceList/Reference").find((entry) => entry.name === name);
    return reference?.first("ObjectRef") ?? reference?.first("Custom/*");
  }

  /** Newer projects keep as object lists what older ones keep under `olderPath`. */
  list(name, olderPath) {
    const list = this.all("ObjectLists/ObjectList").find((entry) => entry.name === name);
    return list ? list.all("Reference/Local/*") : olderPath ? this.all(olderPath) : [];
  }
}

/** Every element of every work unit. */
export function readProject(set) {
  const project = { platform: platformOf(set), byGuid: new Map() };
  const elements = filesOf(set, "authoring", ".wwu")
    .flatMap((file) => parser.parse(readFileSync(file, "utf8")))
    .filter((entry) => "WwiseDocument" in entry)
    .flatMap((entry) => new Element(entry, project).descendants());
  for (const element of elements) {
    const isReference = element.tag.endsWith("Ref") || element.tag === "ActiveSource";
    if (element.attributes.ID && !isReference) project.byGuid.set(element.attributes.ID, element);
  }
  // Projects differ in this default, and show which they have by writing only the other value.
  project.randomisersDefaultOn = elements.some(
    (element) => element.tag === "Modifier" && element.value("Enabled") === false,
  );
  return elements;
}

import { nameToId, type NamedKind } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import type { Catalogue } from "./catalogue.ts";
import { elementsOf, isElement, textField, type Element } from "./tree.ts";
import { parseXml } from "./xml.ts";

const NODE_TAGS = [
  "Sound",
  "ActorMixer",
  "PropertyContainer",
  "RandomSequenceContainer",
  "SwitchContainer",
  "BlendContainer",
  "MusicSegment",
  "MusicTrack",
  "MusicPlaylistContainer",
  "MusicSwitchContainer",
];

/** An object's ID is its `ShortID` where it has one, and else the hash of its name. */
export const TAG_KINDS = new Map<string, NamedKind>([
  ...NODE_TAGS.map((tag) => [tag, "node"] as const),
  ...Object.entries({
    Event: "event",
    DialogueEvent: "dialogueEvent",
    Bus: "bus",
    AuxBus: "bus",
    AudioDevice: "device",
    Effect: "plugin",
    SourcePlugin: "plugin",
    Attenuation: "attenuation",
    ModulatorLfo: "modulator",
    ModulatorEnvelope: "modulator",
    ModulatorTime: "modulator",
    GameParameter: "parameter",
    StateGroup: "stateGroup",
    State: "state",
    SwitchGroup: "switchGroup",
    Switch: "switch",
    Trigger: "trigger",
    SoundBank: "bank",
  } as const),
]);

/** Wwise's range for a new game parameter, which the project does not store. */
const DEFAULT_RANGE = { min: 0, max: 100 };
const UNUSED_ELEMENTS = ["ReferenceList", "ObjectLists", "StateInfo", "ActiveSourceList", "Curve"];

/** A work unit's top element, and the top-level folder of the project that it lies in. */
export interface WorkUnit {
  root: Element;
  category: string;
}

export function parseWorkUnit(text: string, file: string): WorkUnit[] {
  const document = parseXml(text, UNUSED_ELEMENTS).WwiseDocument;
  if (!isElement(document)) throw new Error("it is not a Wwise work unit");
  return Object.values(document)
    .flatMap(elementsOf)
    .flatMap((section) => elementsOf(section.WorkUnit))
    .map((root) => ({ root, category: file.split("/")[0] }));
}

/** The .wproj is large, and only its languages are of use. */
export function readProjectLanguages(text: string, catalogue: Catalogue): void {
  const list = /<LanguageList>.*?<\/LanguageList>/s.exec(text)?.[0] ?? "<LanguageList/>";
  for (const languages of elementsOf(parseXml(list).LanguageList)) {
    for (const language of elementsOf(languages.Language)) {
      const name = textField(language, "Name");
      if (name) catalogue.languages.add(name);
    }
  }
  const setting =
    /Name="DefaultLanguage"[^>]*?(?:Value="([^"]+)"|>\s*<ValueList>\s*<Value>([^<]+))/.exec(text);
  catalogue.defaultLanguage = setting?.[1] ?? setting?.[2];
}

function numberProperty(object: Element, name: string): number | undefined {
  const property = elementsOf(object.PropertyList)
    .flatMap((list) => elementsOf(list.Property))
    .find((candidate) => candidate.Name === name);
  const stored = property && textField(elementsOf(property.ValueList)[0] ?? property, "Value");
  return Number.isFinite(Number(stored)) ? Number(stored) : undefined;
}

function childrenOf(object: Element): [tag: string, child: Element][] {
  return elementsOf(object.ChildrenList)
    .flatMap((list) => Object.entries(list))
    .flatMap(([tag, children]) =>
      elementsOf(children).map((child): [string, Element] => [tag, child]),
    );
}

function describeSource(source: Element, path: string, catalogue: Catalogue): void {
  const name = textField(source, "AudioFile");
  for (const list of elementsOf(source.MediaIDList)) {
    for (const media of elementsOf(list.MediaID)) {
      catalogue.describe({ kind: "media", id: Number(textField(media, "ID")) }, { name, path });
    }
  }
}

/** Adds names, paths, notes and parameter ranges. */
export function readWorkUnits(units: WorkUnit[], catalogue: Catalogue): void {
  const isNested = ({ root }: WorkUnit): boolean => root.PersistMode === "Nested";
  const nested = new Map(units.filter(isNested).map(({ root }) => [root.ID, root]));
  const pending = units
    .filter((unit) => !isNested(unit))
    .map(({ root, category }) => ({
      tag: "WorkUnit",
      object: root,
      above: `\\${category}`,
      owner: 0 as Id,
    }));

  for (const { tag, object: stated, above, owner } of pending) {
    // A nested work unit is a reference in its parent's file; each is followed once.
    const object = (tag === "WorkUnit" && nested.get(stated.ID)) || stated;
    if (tag === "WorkUnit") nested.delete(stated.ID);
    if (tag === "AudioFileSource") describeSource(object, above, catalogue);
    const name = textField(object, "Name") ?? "";
    const path = `${above}\\${name}`;
    const kind = TAG_KINDS.get(tag);
    const id = Number(textField(object, "ShortID") ?? nameToId(name));
    if (kind) {
      const subject = {
        kind,
        id,
        group: kind === "state" || kind === "switch" ? owner : undefined,
      };
      catalogue.describe(subject, {
        name,
        path,
        notes: textField(object, "Comment")?.replace(/\r\n?/g, "\n"),
      });
      if (subject.group !== undefined) catalogue.authoredValues.push(subject);
    }
    if (kind === "plugin") catalogue.typeNamesByPlugin.set(id, textField(object, "PluginName"));
    if (kind === "parameter") {
      const min = numberProperty(object, "Min") ?? DEFAULT_RANGE.min;
      catalogue.ranges.set(id, { min, max: numberProperty(object, "Max") ?? DEFAULT_RANGE.max });
    }
    for (const [childTag, child] of childrenOf(object)) {
      pending.push({ tag: childTag, object: child, above: path, owner: id });
    }
  }
}

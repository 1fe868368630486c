import { win32 } from "node:path";
import type { NamedKind } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import { parseId, type Catalogue } from "./catalogue.ts";
import { describePluginType } from "./plugin-info.ts";
import { isElement, itemsOf, textField, type Element } from "./tree.ts";

/** What each list holds, over every schema. XML and JSON name their lists alike. */
const LIST_KINDS = new Map<string, NamedKind>(
  Object.entries({
    SoundBanks: "bank",
    Events: "event",
    IncludedEvents: "event",
    DialogueEvents: "dialogueEvent",
    IncludedDialogueEvents: "dialogueEvent",
    Busses: "bus",
    AuxBusses: "bus",
    IncludedAuxBusses: "bus",
    AuxBusRefs: "bus",
    AuxBusSends: "bus",
    AudioDevices: "device",
    Custom: "plugin",
    ShareSets: "plugin",
    GameParameters: "parameter",
    StateGroups: "stateGroup",
    States: "state",
    ActionSetState: "state",
    SwitchGroups: "switchGroup",
    Switches: "switch",
    ActionSetSwitch: "switch",
    Triggers: "trigger",
    ActionTrigger: "trigger",
    ExternalSources: "externalSource",
    Media: "media",
    StreamedFiles: "media",
    MediaFilesNotInAnyBank: "media",
    IncludedMemoryFiles: "media",
    IncludedPrefetchFiles: "media",
    ExcludedMemoryFiles: "media",
    ReferencedStreamedFiles: "media",
  } as const),
);

/** Repeats what the other lists say, and can be most of the file. */
export const UNUSED_LISTS = ["SwitchContainers"];

/** Reads SoundbanksInfo, or one bank's own file, from XML or JSON. */
export function readSoundbanksInfo(
  root: Element,
  file: string,
  catalogue: Catalogue,
  listsBanks: boolean,
): void {
  const readItem = (kind: NamedKind, item: Element, owner?: Id): void => {
    const name = textField(item, "Name") ?? textField(item, "ShortName");
    if (name === undefined) return;
    const id = parseId(textField(item, "Id") || textField(item, "Cookie"), `"${name}"`);
    const language = textField(item, "Language");
    if (language) catalogue.languages.add(language);
    const description = { name, path: textField(item, "ObjectPath") };
    if (kind === "state" || kind === "switch") {
      const group = "GroupId" in item ? parseId(textField(item, "GroupId"), `"${name}"`) : owner;
      if (group !== undefined) catalogue.list({ kind, id, group }, description, file);
      return;
    }
    catalogue.list({ kind, id }, description, file);
    if (kind === "plugin") describePluginType(item, catalogue);
    if (kind === "media") {
      if (language === "SFX") catalogue.sharedMedia.add(id);
      const converted = textField(item, "CachePath") ?? textField(item, "Path");
      if (converted) catalogue.mediaByFileName.set(win32.basename(converted).toLowerCase(), id);
    }
    if (kind === "bank" && listsBanks) {
      const events = itemsOf(item.Events ?? item.IncludedEvents).map((event) =>
        parseId(textField(event, "Id"), `an event of "${name}"`),
      );
      catalogue.banks.push({ id, name, language, events, file, inferred: false });
    }
    readLists(item, kind === "stateGroup" || kind === "switchGroup" ? id : undefined);
  };

  const readLists = (element: Element, group?: Id): void => {
    for (const [field, value] of Object.entries(element)) {
      const kind = LIST_KINDS.get(field);
      if (kind) for (const item of itemsOf(value)) readItem(kind, item, group);
      else if (field === "Plugins" && isElement(value)) readLists(value);
    }
  };
  readLists(root);
}

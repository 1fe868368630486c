import { nameToId, type NamedKind } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import { idInName, stemOf } from "../input/file.ts";
import { parseId, type Catalogue } from "./catalogue.ts";

const SECTION_KINDS = new Map<string, NamedKind>(
  Object.entries({
    Event: "event",
    "Dialogue Event": "dialogueEvent",
    "Game Parameter": "parameter",
    "State Group": "stateGroup",
    State: "state",
    "Switch Group": "switchGroup",
    Switch: "switch",
    Trigger: "trigger",
    "Audio Bus": "bus",
    "Auxiliary Bus": "bus",
    "Audio Devices": "device",
    "Effect plug-ins": "plugin",
    "Source plug-ins": "plugin",
    "Modulator LFO": "modulator",
    "Modulator Envelope": "modulator",
    "Modulator Time": "modulator",
    "External Source": "externalSource",
    "In Memory Audio": "media",
    "Streamed Audio": "media",
    "Plug-in Media": "media",
  } as const),
);

export function isBankListing(text: string): boolean {
  return /^[^\t\r\n]+\tID\tName\b/m.test(text.slice(0, 4096));
}

/** Reads the tab-separated .txt that Wwise writes beside each bank. */
export function readBankListing(
  text: string,
  file: string,
  catalogue: Catalogue,
  listsBanks: boolean,
): void {
  const events: Id[] = [];
  const groups = new Map<string, Id>();
  let heading: string[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const cells = line.split("\t");
    if (cells[1] === "ID") heading = cells;
    const kind = SECTION_KINDS.get(heading[0]);
    if (!kind || cells[0] !== "" || line.trim() === "") continue;
    const id = parseId(cells[1], `line ${index + 1}`);
    if (cells.length < 4) throw new Error(`line ${index + 1} is cut short`);
    const [, , name, groupName] = cells;
    // Plug-in rows have one cell fewer than their heading.
    const notes = cells[Math.min(heading.indexOf("Notes"), cells.length - 1)];
    const path = cells[heading.indexOf("Wwise Object Path")];
    const isValue = kind === "state" || kind === "switch";
    const group = isValue
      ? (groups.get(`${kind}Group:${groupName}`) ?? nameToId(groupName))
      : undefined;
    if (kind === "stateGroup" || kind === "switchGroup") groups.set(`${kind}:${name}`, id);
    if (kind === "event") events.push(id);
    if (kind === "plugin") catalogue.typeNamesByPlugin.set(id, cells[heading.indexOf("Type")]);
    if (kind === "media") catalogue.sourceNames.set(id, name);
    catalogue.list(
      { kind, id, group },
      { name: kind === "media" ? undefined : name, path, notes },
      file,
    );
  }
  const name = stemOf(file);
  const id = idInName(file) ?? nameToId(name);
  if (listsBanks) catalogue.banks.push({ id, name, events, file, inferred: true });
}

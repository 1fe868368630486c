import { nameToId, type NamedKind } from "../../model/names.ts";
import type { Id } from "../../model/values.ts";
import { parseId, type Catalogue } from "./catalogue.ts";

const NAMESPACE_KINDS = new Map<string, NamedKind>(
  Object.entries({
    EVENTS: "event",
    DIALOGUE_EVENTS: "dialogueEvent",
    GAME_PARAMETERS: "parameter",
    TRIGGERS: "trigger",
    BANKS: "bank",
    BUSSES: "bus",
    AUX_BUSSES: "bus",
    AUDIO_DEVICES: "device",
    EXTERNAL_SOURCES: "externalSource",
    STATES: "state",
    SWITCHES: "switch",
  } as const),
);

const TOKENS = /\bnamespace\s+(\w+)\s*\{|\bAkUniqueID\s+(\w+)\s*=\s*(\d+)U?\s*;|\}/g;

export function isIdHeader(text: string): boolean {
  return /\bnamespace\s+AK\b/.test(text) && text.includes("AkUniqueID");
}

/** The header writes spaces as underscores, and puts one before a leading digit. */
function originalName(identifier: string, id: Id): string {
  const guesses = [identifier, identifier.replaceAll("_", " "), identifier.replace(/^_/, "")];
  return guesses.find((guess) => nameToId(guess) === id) ?? identifier;
}

/** Reads Wwise_IDs.h, whose names are all upper case. */
export function readIdHeader(text: string, file: string, catalogue: Catalogue): void {
  const namespaces: string[] = [];
  let group: Id | undefined;
  for (const [, opened, identifier, digits] of text.replace(/\/\/.*/g, "").matchAll(TOKENS)) {
    if (identifier === undefined) {
      if (opened === undefined) namespaces.pop();
      else namespaces.push(opened);
      continue;
    }
    const [, section, groupName, values] = namespaces;
    const kind = NAMESPACE_KINDS.get(section);
    if (!kind) continue;
    const id = parseId(digits, identifier);
    if (kind !== "state" && kind !== "switch") {
      catalogue.list({ kind, id }, { name: originalName(identifier, id) }, file);
    } else if (values === undefined && groupName !== undefined) {
      group = id;
      catalogue.list({ kind: `${kind}Group`, id }, { name: originalName(groupName, id) }, file);
    } else if (group !== undefined) {
      catalogue.list({ kind, id, group }, { name: originalName(identifier, id) }, file);
    }
  }
  if (namespaces.length > 0) throw new Error("it is truncated: a namespace is never closed");
}

import { diagnostic, InputError, type Diagnostic } from "../../model/diagnostics.ts";
import { descriptionKey, nameOrId } from "../../model/names.ts";
import type { Title } from "../../model/title.ts";
import type { Id } from "../../model/values.ts";
import type { Catalogue } from "../metadata/catalogue.ts";
import type { Metadata } from "../metadata/index.ts";
import { INIT_BANK, type BankFile } from "./banks.ts";
import { listed } from "./messages.ts";

function eventNames({ descriptions }: Title, ids: Iterable<Id>): string {
  return listed([...ids].map((id) => nameOrId(descriptions, "event", id)).sort());
}

export function missingInitBank(title: Title, banks: BankFile[]): Diagnostic[] {
  if (banks.some(({ contents }) => contents.id === INIT_BANK || contents.settings)) return [];
  const touched =
    title.events.size > 0
      ? ` That touches every event: ${eventNames(title, title.events.keys())}.`
      : "";
  const message = `Init.bnk is missing, so there are no buses, bus effects, parameter defaults or state transitions.${touched}`;
  return [diagnostic("WARN_MISSING_INIT_BANK", message, { file: "Init.bnk", bank: "Init" })];
}

/** `wantsAll` is false where the user chose languages, so that the others are not missed. */
export function missingBanks(
  title: Title,
  banks: BankFile[],
  catalogue: Catalogue,
  wantsAll: boolean,
): Diagnostic[] {
  const notes: Diagnostic[] = [];
  const accounted = new Set(
    banks.flatMap(({ contents: { id }, language = "" }) => [`${id}`, `${id}:${language}`]),
  );
  for (const { id, name, language = "SFX", events, file, inferred } of catalogue.banks) {
    const isLocalised = language !== "SFX";
    const key = isLocalised ? `${id}:${language}` : `${id}`;
    const lost = new Set(events.filter((event) => !title.events.has(event)));
    if (id === INIT_BANK || accounted.has(key) || (inferred && lost.size === 0)) continue;
    accounted.add(key).add(`${id}`);
    if (isLocalised && !wantsAll && !title.languages.includes(language)) continue;
    const held =
      events.length > 0
        ? `Other banks hold its events, which may lack media: ${eventNames(title, events)}.`
        : "It holds no events.";
    const effect = lost.size > 0 ? `These events are left out: ${eventNames(title, lost)}.` : held;
    const message = `${isLocalised ? `${language}/` : ""}${name}.bnk is missing, though ${file} lists it. ${effect}`;
    notes.push(diagnostic("WARN_MISSING_BANK", message, { file, bank: name }));
  }
  return notes;
}

/** Broken metadata is an error only where it would rename the game's events. */
export function missingNames(
  { events, descriptions }: Title,
  { unreadable }: Metadata,
): Diagnostic[] {
  const unnamed = [...events.keys()].filter(
    (id) => !descriptions.get(descriptionKey("event", id))?.name,
  );
  const fatal = unnamed.length > 0 ? unreadable.filter(({ inProject }) => !inProject) : [];
  if (fatal.length > 0) {
    throw new InputError(
      fatal.map(({ file: { shown }, cause }) =>
        diagnostic("ERR_BAD_METADATA", `${shown}: ${cause}.`, {
          file: shown,
          remedy: "Generate the SoundBanks again, or remove the file to do without its names.",
        }),
      ),
    );
  }
  const notes = unreadable.map(({ file: { path }, cause }) => {
    const message = `${path}: ${cause}. Names, paths and notes that only this file gives are missing.`;
    return diagnostic("WARN_BAD_METADATA", message, { file: path });
  });
  if (unnamed.length > 0) {
    const message = `${unnamed.length} of ${events.size} events have no name, and go by their IDs.`;
    notes.push(diagnostic("WARN_UNNAMED_EVENTS", message));
  }
  return notes;
}
